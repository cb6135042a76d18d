//! Random boards. They have equal counts, since some accepted solutions rely on that.

use std::ops::RangeInclusive;

use game_cli::{Bits, Generate, Move, Random, Show, Telling, Trial};

use crate::problem::{Case, Tic4};

impl Tic4 {
    /// The cells where the player to move would not complete a line.
    fn quiet_cells(&self, case: &Case) -> Bits {
        let is_quiet =
            |&cell: &Move| !self.rules.has_line(case.stones[case.turn] | Bits::one(cell));
        self.grid().empty(case.stones).iter().filter(is_quiet).collect()
    }
}

/// The first forced win is slow, and a later cell wins at once.
fn slow_win_first(trial: &Trial<'_, Tic4>) -> bool {
    let quiet = trial.problem.quiet_cells(trial.case);
    quiet != trial.problem.grid().empty(trial.case.stones) && quiet.has(trial.best_moves().first())
}

/// x has a forced win, but no win at once.
fn only_slow_wins(trial: &Trial<'_, Tic4>) -> bool {
    trial.result() > 0 && trial.problem.quiet_cells(trial.case).covers(trial.best_moves())
}

impl Generate for Tic4 {
    const TELLING: &[Telling<Self>] = &[
        slow_win_first,
        only_slow_wins,
        |trial| trial.result() > 0 && trial.has_tie(),
        |trial| trial.result() < 0,
    ];

    const WHY_GAPS: &str = "generated boards have as many x as o";

    fn usual_moves_left(&self) -> RangeInclusive<u32> {
        let cells = self.grid().cells().count();
        // Each side gets two stones, if the board has room for that and a move.
        if cells > 4 { 1..=(cells - 4).min(12) } else { 1..=cells }
    }

    fn can_leave(&self, moves: u32) -> bool {
        moves > 0
            && self.grid().cells().count().checked_sub(moves).is_some_and(|stones| stones % 2 == 0)
    }

    fn random_case(&self, random: &mut Random, moves_left: u32) -> Option<Case> {
        (moves_left..self.grid().cells().count()).try_fold(self.start(), |case, _| {
            Some(self.after(&case, random.member(self.quiet_cells(&case))?))
        })
    }

    /// One more stone each.
    fn simpler(&self, case: &Case) -> Vec<Case> {
        let next =
            |case: Case| self.quiet_cells(&case).iter().map(move |cell| self.after(&case, cell));
        next(*case).flat_map(next).collect()
    }
}
