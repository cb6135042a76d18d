//! Reads the cases of a contest input one at a time. A case is one position to solve.

use std::io::Read;

use crate::format::Format;
use crate::input::{Input, InputError, Violation};
use crate::problem::CaseOf;

/// A streaming reader of a problem's cases.
pub struct Cases<P: Format> {
    pub problem: P,
    /// The tokenizer, which supplies the numbers, moves and boards that make up a case.
    pub input: Input,
    /// The state that the problem's parser keeps between cases.
    pub reader: P::Reader,
    /// Whether the search has a limit, such as a time limit. Without a limit, nothing would stop the search on a case
    /// that is too hard to solve, so `read` refuses such a case.
    pub is_limited: bool,
    /// How many cases have been read.
    pub count: u64,
}

impl<P: Format> Cases<P> {
    /// Creates a reader of `bytes`. Error messages call the input `name`.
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

    /// Returns the next case, or `None` after the last one.
    #[inline(always)]
    pub fn read(&mut self) -> Result<Option<CaseOf<P>>, InputError> {
        let case = (self.input.skip_headings(P::starts_case))
            .and_then(|()| self.problem.read(&mut self.reader, &mut self.input));
        let Ok(Some(case)) = case else {
            // The parser cannot tell a failed read from an early end of input. So if a read failed, that is the real
            // cause: report it instead of the parser's result.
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

    /// Reads the whole input and calls `report`, in line order, for each violation of the judge's format or limits.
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
