//! The cases of an input, one at a time.

use std::path::Path;

use crate::failure::Failure;
use crate::style::{FAINT, paint, tell, warn};
use crate::{Fault, Format, Input, counted, interrupt};

pub(crate) struct Cases<'a, P: Format> {
    problem: &'a P,
    pub input: Input,
    reader: P::Reader,
    /// Will the search stop by itself, however hard a case is?
    limited: bool,
    /// How many cases have been read.
    pub count: u64,
}

impl<'a, P: Format> Cases<'a, P> {
    pub fn new(problem: &'a P, input: Input, limited: bool) -> Self {
        Self { problem, input, reader: P::Reader::default(), limited, count: 0 }
    }

    /// Reads `file`, or standard input.
    pub fn open(problem: &'a P, file: Option<&Path>, limited: bool) -> Result<Self, Failure> {
        let input = Input::open(file)?;
        if input.is_typed() {
            tell(paint(FAINT, P::PROMPT));
        }
        Ok(Self::new(problem, input, limited))
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<P::Case>, Fault> {
        let case = (self.input.skip_headings(P::starts_case))
            .and_then(|()| self.problem.read(&mut self.reader, &mut self.input));
        let Ok(Some(case)) = case else {
            // A failed read looks like an early end to the grammar, and is the real cause.
            return self.input.take_read_fault().map_or(case, Err);
        };
        self.count += 1;
        if !self.limited
            && let Some(reason) = P::needs_limit(&case)
        {
            let help = "set --time-limit or --node-limit, or solve to a --depth";
            return Err(self.input.fault_in_case(reason, help));
        }
        Ok(Some(case))
    }

    /// Says what the reader skipped after the last case, if anything.
    pub fn warn(&mut self) {
        self.input.warning.take().into_iter().for_each(warn);
    }

    /// The case with this number, reading no further.
    pub fn nth(&mut self, number: u64) -> Result<P::Case, Failure> {
        // Only the chosen case is searched.
        let limited = self.limited;
        loop {
            self.limited = limited || self.count + 1 < number;
            match interrupt::while_idle(|| self.next())? {
                Some(case) if self.count == number => return Ok(case),
                Some(_) => {}
                None => {
                    let has = counted(self.count, "case");
                    return Err(Failure::Usage(format!(
                        "there is no case {number}: the input has {has}"
                    )));
                }
            }
        }
    }
}
