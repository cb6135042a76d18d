//! The problems that can be tested, and ways to get their cases.

use std::fmt::Debug;
use std::io::{Cursor, Read};

use judge::{CaseOf, Cases, Contest, Generator, InputError, Position};
use search::Game;

/// A contest problem whose positions and moves can be shown when a check fails.
pub trait Tested: Contest<Rules: Game<Position: Debug, Move: Debug>> {}

impl<P: Contest<Rules: Game<Position: Debug, Move: Debug>>> Tested for P {}

/// The first case of `input`, in which `/` stands for a line end.
pub fn case<P: Contest>(problem: &P, input: &str) -> Position<P> {
    read_all(problem, Cursor::new(input.replace('/', "\n"))).expect("good input").remove(0).position
}

/// Uniformly random cases with `moves_left` or one more.
pub fn random_cases<P: Contest>(problem: &P, moves_left: u32, count: usize) -> Vec<Position<P>> {
    let range = Some(moves_left..=moves_left + 1);
    let mut generator = Generator::new(problem, moves_left.into(), range, true).expect("a range");
    (0..count).map(|_| generator.case().expect("a case")).collect()
}

pub(crate) fn read_all<P: Contest>(
    problem: &P,
    bytes: impl Read + 'static,
) -> Result<Vec<CaseOf<P>>, InputError> {
    let mut cases = Cases::new(problem, "test", bytes);
    std::iter::from_fn(|| cases.read().transpose()).collect()
}
