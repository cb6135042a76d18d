//! Mate scores: a win or a loss and its length in one number, of which the player to move wants the highest.
//!
//! ```text
//! MATE - 3     the mover wins in 3 moves, both players' counted
//! 0            a draw, or not decided yet
//! -(MATE - 2)  the mover loses in 2
//! ```

use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

use crate::game::{MAX_SCORE, Score, Step};
use crate::halt::Halt;

pub(super) const MATE: Score = MAX_SCORE;
/// In place of a mate score, for a number that no listed position has.
pub(super) const NOT_LISTED: Score = Score::MIN;

/// What a move is worth to its maker, given the next position's mate score. The end is one move further away.
#[inline]
pub(super) fn worth(moves_again: bool, next: Score) -> Score {
    let score = if moves_again { next } else { -next };
    score - score.signum()
}

/// The moves to the end, unless it is a draw.
#[inline]
pub(super) fn length(score: Score) -> Option<u32> {
    (score != 0).then(|| (MATE - score.abs()) as u32)
}

/// Holds a game in which endless play is a draw to its promise: no move scores, and every win has the same outcome.
#[derive(Default)]
pub(crate) struct Wins(AtomicI32);

impl Wins {
    /// The outcome of a win, or 0 if none has been met.
    pub fn outcome(&self) -> Score {
        self.0.load(Relaxed)
    }

    /// The mate score of a finished game.
    #[inline]
    pub fn of_outcome(&self, outcome: Score) -> Result<Score, Halt> {
        let win = outcome.saturating_abs();
        if win != 0 && self.outcome() != win && ![0, win].contains(&self.0.swap(win, Relaxed)) {
            return Err(Halt::HasPoints);
        }
        Ok(outcome.signum() * MATE)
    }

    /// The same step, if it scores nothing.
    #[inline]
    pub fn no_points<P>(step: Step<P>) -> Result<Step<P>, Halt> {
        if step.wide_points == 0 { Ok(step) } else { Err(Halt::HasPoints) }
    }
}
