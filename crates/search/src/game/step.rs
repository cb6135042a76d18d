//! The result of playing a move. This module also converts scores and alpha-beta windows between the position before a
//! move and the position after it.

use super::score::{Bounds, INFINITY, MAX_SCORE, Score, in_range, shift};
use crate::halt::Halt;

/// The result of playing a move: the next position, the points scored, and who moves next.
///
/// ```
/// # use search::Step;
/// let step = Step::again("two triangles closed").scoring(2);
/// assert!(step.moves_again() && step.points() == 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step<P> {
    pub(crate) position: P,
    /// The points that the move scores, as a 64-bit number. The method `points` clamps them to the range of a `Score`.
    pub(crate) wide_points: i64,
    pub(crate) again: bool,
}

impl<P> Step<P> {
    /// Creates a step to `position` after which the opponent moves. The step scores no points.
    #[inline]
    pub const fn turn(position: P) -> Self {
        Self { position, wide_points: 0, again: false }
    }

    /// Creates a step to `position` after which the same player moves again. The step scores no points.
    #[inline]
    pub const fn again(position: P) -> Self {
        Self { position, wide_points: 0, again: true }
    }

    /// Sets the points that the move scores for the player who made it.
    #[inline]
    #[must_use]
    pub fn scoring(self, points: Score) -> Self {
        self.scoring_wide(points.into())
    }

    /// Sets the move's points as a 64-bit number. Only [`tabulate`](crate::Solver::tabulate) accepts points beyond
    /// [`MAX_SCORE`].
    #[inline]
    #[must_use]
    pub fn scoring_wide(self, points: i64) -> Self {
        Self { wide_points: points, ..self }
    }

    /// Returns the position after the move.
    #[inline]
    pub const fn position(&self) -> &P {
        &self.position
    }

    /// Consumes the step, and returns the position after the move.
    #[inline]
    pub fn into_position(self) -> P {
        self.position
    }

    /// Returns the points that the move scores for the player who made it.
    #[inline]
    pub const fn points(&self) -> Score {
        let points = self.wide_points as Score;
        match self.wide_points {
            wide if wide == points as i64 => points,
            ..0 => Score::MIN,
            0.. => Score::MAX,
        }
    }

    /// Returns whether the same player moves again.
    #[inline]
    pub const fn moves_again(&self) -> bool {
        self.again
    }

    /// Applies `change` to the position, and keeps the points and the next player.
    #[inline]
    pub fn map<Q>(self, change: impl FnOnce(P) -> Q) -> Step<Q> {
        let Self { position, wide_points, again } = self;
        Step { position: change(position), wide_points, again }
    }

    /// Returns the move's value for the player who made it, given the value `next` of the position after it.
    ///
    /// This is the negation step of negamax: `next` is subtracted from the move's points if the opponent moves next,
    /// and added to them if the same player moves again. A `next` of ±`Score::MAX` stands for the infinite gain or loss
    /// of [endless play](crate::Endless::Win). In that case the move's points are ignored.
    ///
    /// ```
    /// # use search::Step;
    /// assert_eq!(Step::turn(()).scoring(2).worth(5), 2 - 5);
    /// assert_eq!(Step::again(()).scoring(2).worth(5), 2 + 5);
    /// ```
    #[inline]
    pub const fn worth(&self, next: Score) -> Score {
        let points = if next == INFINITY || next == -INFINITY { 0 } else { self.points() };
        if self.again { points.saturating_add(next) } else { points.saturating_sub(next) }
    }

    /// Converts bounds on the next position's value to bounds on the move's value for the player who made it.
    #[inline]
    pub fn worth_within(&self, next: Bounds) -> Bounds {
        next.shifted(self.points(), !self.again)
    }

    /// Converts bounds on the move's value to bounds on the next position's value. This is the inverse of
    /// [`worth_within`](Self::worth_within).
    #[inline]
    pub fn value_after(&self, worth: Bounds) -> Bounds {
        worth.shifted(self.points().saturating_neg(), false).shifted(0, !self.again)
    }

    /// Converts a target for the move's value to a target for the next position's value.
    ///
    /// Let `next` be the next position's value. Then `worth(next) >= target` is equivalent to:
    ///
    /// - `next >= target_after(target)`, if the same player moves again.
    /// - `next < target_after(target)`, if the opponent moves next.
    #[inline]
    pub fn target_after(&self, target: Score) -> Score {
        let rest = target.saturating_sub(self.points());
        if self.again { rest } else { Score::saturating_sub(1, rest) }
    }

    /// Returns [`worth`](Self::worth), or fails if the points, `next` or the result is beyond `MAX_SCORE`.
    #[inline]
    pub(crate) fn checked_worth(&self, next: Score) -> Result<Score, Halt> {
        in_range(self.points())?;
        in_range(self.worth(in_range(next)?))
    }

    /// Converts the window `(alpha, beta)` of the player who made the move to the window for the next position.
    ///
    /// The move's points are subtracted from both ends. The window is then negated, unless the same player moves again.
    #[inline]
    pub(crate) fn window(&self, alpha: Score, beta: Score) -> Result<(Score, Score), Halt> {
        let points = in_range(self.points())?;
        let alpha = shift(alpha, -points);
        let beta = shift(beta, -points);
        Ok(if self.again { (alpha, beta) } else { (-beta, -alpha) })
    }

    /// Converts the null window `(target - 1, target)` to a null window for the next position, as
    /// [`window`](Self::window) would. Returns the upper end of the new window, which is the next position's target.
    #[inline]
    pub(crate) fn target(&self, target: Score) -> Result<Score, Halt> {
        let rest = i64::from(target) - i64::from(self.points());
        // At the root, the target is within ±`MAX_SCORE`. Below the root, its magnitude grows only by the points that
        // moves score. So if `rest` is this large, the points since the root must add up to more than `MAX_SCORE`.
        if rest.abs() > 2 * i64::from(MAX_SCORE) + 1 {
            return Err(Halt::ScoreOutOfRange);
        }
        Ok(if self.again { rest as Score } else { 1 - rest as Score })
    }
}
