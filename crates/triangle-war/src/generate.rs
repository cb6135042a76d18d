//! Random games.

use std::ops::RangeInclusive;

use game_cli::{Generate, Random, Show, Telling, Trial};

use crate::problem::{Case, TriangleWar};

/// One of the lines drawn closed two triangles, and the game is close enough for that to matter.
fn closed_two(trial: &Trial<'_, TriangleWar>) -> bool {
    let board = trial.problem.board();
    let mut open = board.lines;
    let has_double = trial.case.history().iter().any(|&line| {
        open -= game_cli::Bits::one(line);
        board.closed_at(line, open).many()
    });
    has_double && trial.result().abs() <= 1
}

/// A triangle can be taken, and taking it is a mistake.
fn must_hand_back(trial: &Trial<'_, TriangleWar>) -> bool {
    let (board, open) = (trial.problem.board(), trial.case.open);
    let takes = |line: u8| (board.beside(line) & board.census(open).one).any();
    open.iter().any(takes) && !trial.best_moves().iter().any(takes)
}

impl Generate for TriangleWar {
    const TELLING: &[Telling<Self>] = &[
        closed_two,
        must_hand_back,
        |trial| trial.result().abs() <= 1,
        |trial| !trial.case.open.any(),
    ];

    fn usual_moves_left(&self) -> RangeInclusive<u32> {
        0..=12
    }

    fn can_leave(&self, moves: u32) -> bool {
        moves <= self.board().lines.count()
    }

    fn random_case(&self, random: &mut Random, moves_left: u32) -> Option<Case> {
        (moves_left..self.board().lines.count())
            .try_fold(self.start(), |case, _| Some(self.after(&case, random.member(case.open)?)))
    }

    /// One or two more lines drawn.
    fn simpler(&self, case: &Case) -> Vec<Case> {
        let next = |case: &Case| -> Vec<Case> {
            case.open.iter().map(|line| self.after(case, line)).collect()
        };
        let once = next(case);
        once.iter().cloned().chain(once.iter().flat_map(next)).collect()
    }
}
