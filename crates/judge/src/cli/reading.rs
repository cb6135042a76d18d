//! Adapts this crate's input reader and its errors to the interface that the shared commands use.

use game_shell::erased::Position;
use game_shell::problem::Case;
use game_terminal::cases::CaseReader;
use game_terminal::failure::Failure;
use game_terminal::source::Source;

use crate::{Cases, Format, InputError};

pub(super) fn cases<P: Format>(problem: &P, source: Source) -> Cases<P> {
    let mut cases = Cases::new(problem, &source.name, source.bytes);
    cases.input.is_typed = source.is_typed;
    cases
}

impl From<InputError> for Failure {
    fn from(fault: InputError) -> Self {
        Self::Input { illegal: fault.illegality(), render: Box::new(move || fault.render()) }
    }
}

impl<P: Format> CaseReader for Cases<P> {
    #[inline(always)]
    fn read(&mut self, is_limited: bool) -> Result<Option<Case>, Failure> {
        self.is_limited = is_limited;
        Ok(Self::read(self)?
            .map(|case| case.map(|position| Position::of(self.problem.rules(), position))))
    }

    fn may_block(&mut self) -> bool {
        self.input.may_block()
    }

    fn warning(&mut self) -> Option<String> {
        self.input.warning.take()
    }
}
