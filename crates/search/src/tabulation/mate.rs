//! Mate scores. A mate score is one number that says both who wins and how many moves the win takes. A higher score is
//! better for the player to move.
//!
//! ```text
//! MATE - 3     the player to move wins in 3 moves, counting both players' moves
//! 0            a draw, or not decided yet
//! -(MATE - 2)  the player to move loses in 2 moves
//! ```

use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

use crate::game::{MAX_SCORE, Score, Step};
use crate::halt::Halt;

/// The mate score of a finished position in which the player to move is the winner.
pub(super) const MATE: Score = MAX_SCORE;
/// A placeholder in an array of mate scores. It marks an element that belongs to no known position.
pub(super) const NOT_LISTED: Score = Score::MIN;

/// Returns the mate score of a move for the player who makes it, given the score of the `next` position.
///
/// Counting the move itself, a win or a loss takes one move more than it does from `next`. So the score moves one step
/// towards 0.
#[inline]
pub(super) fn worth(moves_again: bool, next: Score) -> Score {
    let score = if moves_again { next } else { -next };
    score - score.signum()
}

/// Returns the number of moves until the game ends, or `None` for a draw.
#[inline]
pub(super) fn length(score: Score) -> Option<u32> {
    (score != 0).then(|| (MATE - score.abs()) as u32)
}

/// Enforces two rules of a game in which endless play is a draw: moves must not score points, and every win must have
/// the same outcome, such as 1.
///
/// The field holds the outcome of a win. It starts at 0, and the first won or lost position sets it to `outcome.abs()`.
#[derive(Default)]
pub(crate) struct Wins(AtomicI32);

impl Wins {
    /// Returns the outcome of a win, or 0 if no won or lost position has been seen yet.
    pub fn outcome(&self) -> Score {
        self.0.load(Relaxed)
    }

    /// Converts the `outcome` of a finished position to a mate score. All non-zero outcomes must have the same absolute
    /// value. Fails if this one differs from an earlier one.
    #[inline]
    pub fn of_outcome(&self, outcome: Score) -> Result<Score, Halt> {
        let win = outcome.saturating_abs();
        if win != 0 && self.outcome() != win && ![0, win].contains(&self.0.swap(win, Relaxed)) {
            return Err(Halt::HasPoints);
        }
        Ok(outcome.signum() * MATE)
    }

    /// Returns `step` unchanged, or fails if it scores points.
    #[inline]
    pub fn no_points<P>(step: Step<P>) -> Result<Step<P>, Halt> {
        if step.wide_points == 0 { Ok(step) } else { Err(Halt::HasPoints) }
    }
}
