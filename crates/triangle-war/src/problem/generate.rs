//! Random Triangle War games for the `generate` and `stress` commands.

use std::ops::RangeInclusive;

use bitboard::Bits;
use judge::{Answer, Generate, Problem, Random, RandomCase, Tricky};

use super::TriangleWar;
use crate::rules::Position;

/// Returns whether a line in `case` closed two triangles at once, and best play ends with a margin of at most 1.
///
/// Such cases catch solutions that score only one of the two triangles. With so small a margin, that miscount can
/// change the winner.
fn closed_two(case: &RandomCase<'_, TriangleWar>) -> bool {
    let lattice = case.problem.lattice();
    let mut open = lattice.lines;
    for &line in case.position.history() {
        open -= Bits::one(line);
        if lattice.closed_at(line, open).more_than_one() {
            return case.result().abs() <= 1;
        }
    }
    false
}

/// Returns whether the player to move can close a triangle, but none of the best moves closes one. Such cases catch
/// greedy solutions, which always close a triangle when they can.
fn must_hand_back(case: &RandomCase<'_, TriangleWar>) -> bool {
    let lattice = case.problem.lattice();
    let open = case.position.open;
    let takes = |line: u8| (lattice.beside(line) & lattice.census(open).one).any();
    open.iter().any(takes) && !case.best_moves().any(takes)
}

impl Generate for TriangleWar {
    const TRICKY: &[Tricky<Self>] = &[
        closed_two,
        must_hand_back,
        |case| case.result().abs() <= 1,
        |case| !case.position.open.any(),
    ];

    fn usual_moves_left(&self) -> RangeInclusive<u32> {
        0..=12
    }

    fn can_leave(&self, moves: u32) -> bool {
        moves <= self.lattice().lines.count()
    }

    fn kind_of(&self, position: &Position, answer: &Answer) -> i32 {
        self.winner(position, answer).map_or(-1, |winner| winner as i32)
    }

    fn sample(&self) -> Option<&'static str> {
        (self.lattice().size == 3).then_some(include_str!("sample.in"))
    }

    fn random_case(&self, random: &mut Random, moves_left: u32) -> Option<Position> {
        let mut case = self.start();
        for _ in moves_left..self.lattice().lines.count() {
            case = self.after(&case, random.member(case.open)?);
        }
        Some(case)
    }

    /// Returns every position that results from drawing one or two more lines in `case`. These positions are simpler
    /// because fewer moves are left. The `stress` command uses them to shrink a failing case.
    fn simpler(&self, case: &Position) -> Vec<Position> {
        let next = |case: &Position| -> Vec<Position> {
            case.open.iter().map(|line| self.after(case, line)).collect()
        };
        let once = next(case);
        once.iter().cloned().chain(once.iter().flat_map(next)).collect()
    }
}
