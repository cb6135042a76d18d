//! The cases of an input, one at a time.

use std::io::Read;

use crate::format::Format;
use crate::input::{Input, InputError, Violation};
use crate::problem::CaseOf;

/// Reads a problem's cases as a stream.
pub struct Cases<P: Format> {
    pub problem: P,
    /// The items that the cases are made of.
    pub input: Input,
    /// What the grammar has found so far.
    pub reader: P::Reader,
    /// Will the search stop by itself, however hard a case is? If not, a hopeless case is refused.
    pub is_limited: bool,
    /// How many cases have been read.
    pub count: u64,
}

impl<P: Format> Cases<P> {
    /// `name` is the input's name in messages.
    pub fn new(problem: &P, name: &str, bytes: impl Read + 'static) -> Self {
        let mut input = Input::new(name, bytes, P::STATEMENT.syntax);
        input.names = problem.cell_names();
        Self {
            problem: problem.clone(),
            input,
            reader: P::Reader::default(),
            is_limited: true,
            count: 0,
        }
    }

    /// The next case, or `None` after the last.
    #[inline(always)]
    pub fn read(&mut self) -> Result<Option<CaseOf<P>>, InputError> {
        let case = (self.input.skip_headings(P::starts_case))
            .and_then(|()| self.problem.read(&mut self.reader, &mut self.input));
        let Ok(Some(case)) = case else {
            // A failed read looks like an early end to the grammar, and is the real cause.
            return match (self.input.take_read_fault(), case) {
                (Some(fault), _) => Err(fault),
                (None, Err(fault)) if self.count == 0 && fault.illegality().is_none() => {
                    Err(self.input.mention_heading(fault))
                }
                (None, case) => case,
            };
        };
        self.count += 1;
        if !self.is_limited
            && let Some(reason) = P::needs_limit(&case.position)
        {
            let help = "set --time-limit or --node-limit, or solve to a --depth";
            return Err(self.input.fault_in_case(reason, help));
        }
        Ok(Some(case))
    }

    /// Reports each way in which the input is not the judge's, in the order of the lines.
    pub fn validate<E>(
        &mut self,
        mut report: impl FnMut(Violation) -> Result<(), E>,
    ) -> Result<(), E> {
        self.input.start_validating();
        let mut more = true;
        while more {
            match self.read() {
                Ok(Some(case)) => {
                    for fault in self.problem.beyond_limits(&case.position) {
                        self.input.remark_on_case(fault);
                    }
                }
                Ok(None) => more = false,
                Err(fault) => more = self.input.recover(&fault, P::starts_case),
            }
            self.input.violations(!more).into_iter().try_for_each(&mut report)?;
        }
        Ok(())
    }
}
