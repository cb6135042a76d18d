//! Mate scores, which encode a win or a loss and its length in one number. A higher score is better for the player to
//! move.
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

/// The mate score of a finished position that the player to move has won.
pub(super) const MATE: Score = MAX_SCORE;
/// A placeholder mate score, for a number that belongs to no known position.
pub(super) const NOT_LISTED: Score = Score::MIN;

/// Returns the mate score of a move for the player who makes it, given the score of the `next` position.
///
/// The move makes a win or a loss one move longer, so the score moves one step towards 0.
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

/// Checks that no move scores and that all wins have the same outcome, as a game must ensure if endless play is a draw.
///
/// The field stores the outcome of a win, once one has been seen.
#[derive(Default)]
pub(crate) struct Wins(AtomicI32);

impl Wins {
    /// Returns the outcome of a win, or 0 if no win has been seen yet.
    pub fn outcome(&self) -> Score {
        self.0.load(Relaxed)
    }

    /// Converts the `outcome` of a finished position to a mate score. Fails if an earlier win or loss had a different
    /// magnitude.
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
