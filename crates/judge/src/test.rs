//! A test for a contestant's solution: one input file and its expected output.

use std::io::Cursor;

use game_shell::report::Searched;
use game_shell::solving::CaseSolver;

use crate::cases::Cases;
use crate::format::Format;
use crate::problem::{CaseOf, Position};

/// The input that a solution is given, and the output that it must print.
pub struct Test<P: Format> {
    /// The parsed cases. Each one includes its case number, as printed in the output.
    pub cases: Vec<CaseOf<P>>,
    /// The contents of the input file.
    pub input: Vec<u8>,
    /// The correct output.
    pub expected: String,
}

impl<P: Format> Test<P> {
    /// Creates a test by writing the legal `positions` in the judge's format and solving them.
    pub fn of(problem: &P, solver: &mut CaseSolver, positions: &[Position<P>]) -> Searched<Self> {
        let input = problem.file_of(positions).into_bytes();
        let mut reader = Cases::new(problem, "test", Cursor::new(input.clone()));
        let cases: Vec<_> = std::iter::from_fn(|| reader.read().ok().flatten()).collect();
        assert_eq!(cases.len(), positions.len(), "what the judge writes is read back");
        Self::answering(problem, solver, cases, input)
    }

    /// Creates a test from an existing `input` file, by solving the `cases` that were parsed from it.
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

    /// Returns the position of each case.
    pub fn positions(&self) -> Vec<Position<P>> {
        self.cases.iter().map(|case| case.position.clone()).collect()
    }
}
