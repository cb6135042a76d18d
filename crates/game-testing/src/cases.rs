//! Helpers that parse or generate the positions for a test.

use std::fmt::Debug;
use std::io::{Cursor, Read};

use judge::{CaseOf, Cases, Contest, Generator, InputError, Position};
use search::Game;

/// A contest problem whose positions and moves implement `Debug`, so that a failed check can print them.
pub trait Tested: Contest<Rules: Game<Position: Debug, Move: Debug>> {}

impl<P: Contest<Rules: Game<Position: Debug, Move: Debug>>> Tested for P {}

/// Parses `input`, in which `/` stands for a newline, and returns the position of its first case.
pub fn case<P: Contest>(problem: &P, input: &str) -> Position<P> {
    read_all(problem, Cursor::new(input.replace('/', "\n"))).expect("good input").remove(0).position
}

/// Returns `count` random positions. Each has `moves_left` or `moves_left + 1` moves remaining. The choice does not
/// favour positions that tend to expose bugs. The same arguments always give the same positions.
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
