//! Generates random boards for testing contest solutions. Both players get the same number of stones, because some
//! solutions that the online judge accepts work only on such boards.

use std::ops::RangeInclusive;

use bitboard::{Bits, Grid};
use judge::{Answer, Generate, Problem, Random, RandomCase, Tricky};

use super::Tic4;
use crate::rules::{Move, Position, Wide};

impl Tic4 {
    /// Returns the empty cells on which the player to move would not complete a line.
    fn quiet_cells(&self, case: &Position) -> Bits<Wide> {
        let is_quiet =
            |&cell: &Move| !self.rules().has_line(case.stones[case.turn] | Bits::one(cell));
        self.grid().empty(case.stones).iter().filter(is_quiet).collect()
    }
}

/// Returns whether x has an immediate win, but a slower winning move comes first in row-major order.
fn slow_win_first(case: &RandomCase<'_, Tic4>) -> bool {
    let quiet = case.problem.quiet_cells(case.position);
    quiet != case.problem.grid().empty(case.position.stones)
        && case.best_moves().next().is_some_and(|first| quiet.has(first))
}

/// Returns whether x can force a win, but has no move that wins immediately.
fn only_slow_wins(case: &RandomCase<'_, Tic4>) -> bool {
    case.result() > 0 && case.problem.quiet_cells(case.position).covers(case.best_moves().collect())
}

impl Generate for Tic4 {
    const TRICKY: &[Tricky<Self>] = &[
        slow_win_first,
        only_slow_wins,
        |case| case.result() > 0 && case.has_tie(),
        |case| case.result() < 0,
    ];

    const WHY_GAPS: &str = "generated boards have as many x as o";

    fn usual_moves_left(&self) -> RangeInclusive<u32> {
        let cells = u32::from(self.grid().size());
        // The problem statement gives each player at least two stones, so at most `cells - 4` cells are empty. A board
        // of four cells or fewer would then have no move left, so the rule is not applied to such a board.
        if cells > 4 { 1..=(cells - 4).min(12) } else { 1..=cells }
    }

    fn can_leave(&self, moves: u32) -> bool {
        moves > 0
            && u32::from(self.grid().size())
                .checked_sub(moves)
                .is_some_and(|stones| stones % 2 == 0)
    }

    fn kind_of(&self, _: &Position, answer: &Answer) -> i32 {
        answer.best_move.is_some().into()
    }

    fn sample(&self) -> Option<&'static str> {
        (self.grid() == Grid { rows: 4, cols: 4 } && self.rules().length == 4)
            .then_some(include_str!("sample.in"))
    }

    fn random_case(&self, random: &mut Random, moves_left: u32) -> Option<Position> {
        let mut case = self.start();
        for _ in moves_left..u32::from(self.grid().size()) {
            case = self.after(&case, random.member(self.quiet_cells(&case))?);
        }
        Some(case)
    }

    /// Returns every board that is two moves after `case`. Moves that complete a line are skipped.
    fn simpler(&self, case: &Position) -> Vec<Position> {
        let next = |case: Position| {
            self.quiet_cells(&case).iter().map(move |cell| self.after(&case, cell))
        };
        next(*case).flat_map(next).collect()
    }
}
