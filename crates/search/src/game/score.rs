//! Scores, and bounds on them.

use std::fmt;

use crate::halt::Halt;

/// The value of a position, or a number of points. A position's value is what the player to move gains from there on,
/// minus what the opponent gains.
pub type Score = i32;

/// The largest magnitude that a value, or any sum of points, may have.
pub const MAX_SCORE: Score = 1_000_000_000;

/// A number greater than every valid score. Negating it does not overflow.
pub(crate) const INFINITY: Score = Score::MAX;

#[inline]
pub(crate) fn in_range(score: Score) -> Result<Score, Halt> {
    if (-MAX_SCORE..=MAX_SCORE).contains(&score) { Ok(score) } else { Err(Halt::ScoreOutOfRange) }
}

/// A lower and an upper bound on a value, both inclusive. Either end may be *open*, which means that no bound is known
/// on that side.
///
/// ```
/// use search::Bounds;
///
/// let known = Bounds::at_least(2).intersect(Bounds::new(-5, 5));
/// assert_eq!((known.lower(), known.upper()), (Some(2), Some(5)));
/// assert_eq!(known.to_string(), "2 to 5");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bounds {
    // An open end is stored as ±`INFINITY`, not ±`MAX_SCORE`. This keeps the search from assuming that every value is
    // within ±`MAX_SCORE`. The search can therefore notice a sum of points that is out of range, and report an error.
    pub(crate) lower: Score,
    pub(crate) upper: Score,
}

/// Returns [`Bounds::ANY`].
impl Default for Bounds {
    fn default() -> Self {
        Self::ANY
    }
}

impl Bounds {
    /// The bounds that contain every value: both ends are open.
    pub const ANY: Self = Self { lower: -INFINITY, upper: INFINITY };

    /// Creates the bounds `lower..=upper`. A `lower` below `-MAX_SCORE`, or an `upper` above [`MAX_SCORE`], becomes an
    /// open end.
    #[inline]
    pub const fn new(lower: Score, upper: Score) -> Self {
        Self {
            lower: if lower < -MAX_SCORE { -INFINITY } else { lower },
            upper: if upper > MAX_SCORE { INFINITY } else { upper },
        }
    }

    /// Creates bounds that contain only `value`.
    #[inline]
    pub const fn exact(value: Score) -> Self {
        Self::new(value, value)
    }

    /// Creates a lower bound, with the upper end open.
    #[inline]
    pub const fn at_least(lower: Score) -> Self {
        Self::new(lower, INFINITY)
    }

    /// Creates an upper bound, with the lower end open.
    #[inline]
    pub const fn at_most(upper: Score) -> Self {
        Self::new(-INFINITY, upper)
    }

    /// Returns the lower bound, or `None` if that end is open.
    #[inline]
    pub const fn lower(self) -> Option<Score> {
        if self.lower == -INFINITY { None } else { Some(self.lower) }
    }

    /// Returns the upper bound, or `None` if that end is open.
    #[inline]
    pub const fn upper(self) -> Option<Score> {
        if self.upper == INFINITY { None } else { Some(self.upper) }
    }

    /// Returns the exact value if the two bounds are equal.
    #[inline]
    pub const fn value(self) -> Option<Score> {
        if self.lower == self.upper { Some(self.lower) } else { None }
    }

    /// Returns whether `score` is within the bounds.
    #[inline]
    pub const fn contains(self, score: Score) -> bool {
        self.lower <= score && score <= self.upper
    }

    /// Returns whether the value is at least `target`, or `None` if the bounds allow both answers.
    #[inline]
    pub fn reaches(self, target: Score) -> Option<bool> {
        self.settles(target).map(|end| end >= target)
    }

    /// Combines two sets of bounds on the same value, keeping the tighter bound at each end.
    #[inline]
    #[must_use]
    pub fn intersect(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// Returns the bounds `-win..=win` that [`Game::win`](crate::Game::win) promises for every position. Returns `ANY`
    /// if the game does not implement `Game::win`.
    #[inline]
    pub(crate) fn of_all_values(win: Option<Score>) -> Self {
        win.filter(|&win| win > 0).map_or(Self::ANY, |win| Self::new(-win, win))
    }

    /// Returns the bounds unchanged, or `Halt::Contradiction` if the lower bound exceeds the upper.
    #[inline]
    pub(crate) fn consistent(self) -> Result<Self, Halt> {
        if self.lower <= self.upper { Ok(self) } else { Err(Halt::Contradiction) }
    }

    /// Returns the bounds that a fail-soft search with the window `(alpha, beta)` proves by returning `score`. A score
    /// at or below `alpha` is an upper bound, a score at or above `beta` is a lower bound, and any other score is
    /// exact.
    #[inline]
    pub(crate) fn proved_by(score: Score, alpha: Score, beta: Score) -> Self {
        Self {
            lower: if score > alpha { score } else { -INFINITY },
            upper: if score < beta { score } else { INFINITY },
        }
    }

    /// Returns the bound that decides whether the value is at least `target`: a lower bound at or above `target`, or an
    /// upper bound below it. Returns `None` if there is no such bound.
    #[inline]
    pub(crate) fn settles(self, target: Score) -> Option<Score> {
        if self.lower >= target {
            Some(self.lower)
        } else if self.upper < target {
            Some(self.upper)
        } else {
            None
        }
    }

    /// Returns bounds on `points + value`, or on `points - value` if `negate` is true.
    pub(crate) fn shifted(self, points: Score, negate: bool) -> Self {
        let (lower, upper) =
            if negate { (-self.upper, -self.lower) } else { (self.lower, self.upper) };
        Self::new(shift(lower, points), shift(upper, points))
    }
}

/// Adds `by` to `end`, which is one end of an alpha-beta window or of a `Bounds`. An infinite end stays infinite.
#[inline]
pub(crate) fn shift(end: Score, by: Score) -> Score {
    if end.abs() == INFINITY { end } else { end.saturating_add(by).max(-INFINITY) }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.lower(), self.upper()) {
            (Some(lower), Some(upper)) if lower == upper => write!(f, "{lower}"),
            (Some(lower), Some(upper)) => write!(f, "{lower} to {upper}"),
            (Some(lower), None) => write!(f, "at least {lower}"),
            (None, Some(upper)) => write!(f, "at most {upper}"),
            (None, None) => write!(f, "unknown"),
        }
    }
}

impl fmt::Debug for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bounds({self})")
    }
}
