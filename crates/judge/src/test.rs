//! One file of input, with its right answers.

use std::io::Cursor;

use game_shell::report::Searched;
use game_shell::solving::CaseSolver;

use crate::cases::Cases;
use crate::format::Format;
use crate::problem::{CaseOf, Position};

/// What a solution is given, and what it has to print.
pub struct Test<P: Format> {
    /// The cases, each with the number that a solution sees.
    pub cases: Vec<CaseOf<P>>,
    /// Their file.
    pub input: Vec<u8>,
    /// The judge's output.
    pub expected: String,
}

impl<P: Format> Test<P> {
    /// These legal positions, written as the judge writes them.
    pub fn of(problem: &P, solver: &mut CaseSolver, positions: &[Position<P>]) -> Searched<Self> {
        let input = problem.file_of(positions).into_bytes();
        let mut reader = Cases::new(problem, "test", Cursor::new(input.clone()));
        let cases: Vec<_> = std::iter::from_fn(|| reader.read().ok().flatten()).collect();
        assert_eq!(cases.len(), positions.len(), "what the judge writes is read back");
        Self::answering(problem, solver, cases, input)
    }

    /// The `cases` that were read from `input`.
    pub fn answering(
        problem: &P,
        solver: &mut CaseSolver,
        cases: Vec<CaseOf<P>>,
        input: Vec<u8>,
    ) -> Searched<Self> {
        let mut expected = String::new();
        for case in &cases {
            expected += if case.follows_gap { "\n" } else { "" };
            let answer = problem.answer(solver, &case.position)?;
            problem.write_answer(&case.position, case.number, &answer, &mut expected);
            expected.push('\n');
        }
        Ok(Self { cases, input, expected })
    }

    /// The cases without their places.
    pub fn positions(&self) -> Vec<Position<P>> {
        self.cases.iter().map(|case| case.position.clone()).collect()
    }
}
