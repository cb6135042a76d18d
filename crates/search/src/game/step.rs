//! What a move leads to, and how scores and windows pass through it.

use super::score::{Bounds, INFINITY, MAX_SCORE, Score, in_range, shift};
use crate::halt::Halt;

/// What a move leads to.
///
/// ```
/// # use search::Step;
/// let step = Step::again("two triangles closed").scoring(2);
/// assert!(step.moves_again() && step.points() == 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step<P> {
    pub(crate) position: P,
    pub(crate) points: Score,
    /// The same in 64 bits. `points` is the nearest `Score` to it.
    pub(crate) wide_points: i64,
    pub(crate) again: bool,
}

impl<P> Step<P> {
    /// The turn passes to the other player.
    #[inline]
    pub const fn turn(position: P) -> Self {
        Self { position, points: 0, wide_points: 0, again: false }
    }

    /// The same player moves again.
    #[inline]
    pub const fn again(position: P) -> Self {
        Self { position, points: 0, wide_points: 0, again: true }
    }

    /// The same step, scoring `points` for the player who made the move.
    #[inline]
    #[must_use]
    pub fn scoring(self, points: Score) -> Self {
        self.scoring_wide(points.into())
    }

    /// The same for points beyond [`MAX_SCORE`], which only [`tabulate`](crate::Solver::tabulate) takes.
    #[inline]
    #[must_use]
    pub fn scoring_wide(self, points: i64) -> Self {
        Self {
            points: points.clamp(Score::MIN.into(), Score::MAX.into()) as Score,
            wide_points: points,
            ..self
        }
    }

    /// The position after the move.
    #[inline]
    pub const fn position(&self) -> &P {
        &self.position
    }

    /// The position after the move, by value.
    #[inline]
    pub fn into_position(self) -> P {
        self.position
    }

    /// What the move scores for the player who made it.
    #[inline]
    pub const fn points(&self) -> Score {
        self.points
    }

    /// Does the same player move again?
    #[inline]
    pub const fn moves_again(&self) -> bool {
        self.again
    }

    /// The same points and the same next player, with another form of the position.
    #[inline]
    pub fn map<Q>(self, change: impl FnOnce(P) -> Q) -> Step<Q> {
        let Self { position, points, wide_points, again } = self;
        Step { position: change(position), points, wide_points, again }
    }

    /// What the move is worth to its maker, given the value of the next position.
    ///
    /// This is the negation in negamax: what the other player gains, the maker loses. Points do not change
    /// ±`Score::MAX`, which stands for [endless play](crate::Endless::Win).
    ///
    /// ```
    /// # use search::Step;
    /// assert_eq!(Step::turn(()).scoring(2).worth(5), 2 - 5);
    /// assert_eq!(Step::again(()).scoring(2).worth(5), 2 + 5);
    /// ```
    #[inline]
    pub const fn worth(&self, next: Score) -> Score {
        let points = if next == INFINITY || next == -INFINITY { 0 } else { self.points };
        if self.again { points.saturating_add(next) } else { points.saturating_sub(next) }
    }

    /// Bounds on what the move is worth, given bounds on the value of the next position.
    #[inline]
    pub fn worth_within(&self, next: Bounds) -> Bounds {
        next.shifted(self.points, !self.again)
    }

    /// The other way round: bounds on the next position, given bounds on what the move is worth.
    #[inline]
    pub fn value_after(&self, worth: Bounds) -> Bounds {
        worth.shifted(self.points.saturating_neg(), false).shifted(0, !self.again)
    }

    /// Turns "is the move worth at least `target`?" into "is the next position's value at least this?".
    /// The two have the same answer after an extra turn, and otherwise opposite answers.
    #[inline]
    pub fn target_after(&self, target: Score) -> Score {
        let rest = target.saturating_sub(self.points);
        if self.again { rest } else { Score::saturating_sub(1, rest) }
    }

    /// As [`worth`](Self::worth), for scores that have to be in range.
    #[inline]
    pub(crate) fn checked_worth(&self, next: Score) -> Result<Score, Halt> {
        in_range(self.points)?;
        in_range(self.worth(in_range(next)?))
    }

    /// The maker's window `(alpha, beta)`, as the player of the next position sees it.
    ///
    /// The points shift it. Only a change of player negates it.
    #[inline]
    pub(crate) fn window(&self, alpha: Score, beta: Score) -> Result<(Score, Score), Halt> {
        let points = in_range(self.points)?;
        let alpha = shift(alpha, -points);
        let beta = shift(beta, -points);
        Ok(if self.again { (alpha, beta) } else { (-beta, -alpha) })
    }

    /// The same for the null window `(target - 1, target)`.
    #[inline]
    pub(crate) fn target(&self, target: Score) -> Result<Score, Halt> {
        let rest = i64::from(target) - i64::from(self.points);
        // A target starts in range, so it only gets this far by a sum of points that is not.
        if rest.abs() > 2 * i64::from(MAX_SCORE) + 1 {
            return Err(Halt::ScoreOutOfRange);
        }
        Ok(if self.again { rest as Score } else { 1 - rest as Score })
    }
}
