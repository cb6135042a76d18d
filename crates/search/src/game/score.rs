//! Values, and ranges that hold them.

use std::fmt;

use crate::halt::Halt;

/// What the player to move gains from here on, less what the other player gains.
pub type Score = i32;

/// No value, and no sum of points, may lie further from zero than this.
pub const MAX_SCORE: Score = 1_000_000_000;

/// Beyond every score, and safe to negate.
pub(crate) const INFINITY: Score = Score::MAX;

#[inline]
pub(crate) fn in_range(score: Score) -> Result<Score, Halt> {
    if (-MAX_SCORE..=MAX_SCORE).contains(&score) { Ok(score) } else { Err(Halt::ScoreOutOfRange) }
}

/// A range that holds a value, both ends included.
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
    // An open end is infinite, not `MAX_SCORE`. The search then never assumes that a value is in
    // range, and so finds the sums that are not.
    pub(crate) lower: Score,
    pub(crate) upper: Score,
}

/// [`Bounds::ANY`].
impl Default for Bounds {
    fn default() -> Self {
        Self::ANY
    }
}

impl Bounds {
    /// Nothing is known.
    pub const ANY: Self = Self { lower: -INFINITY, upper: INFINITY };

    /// From `lower` to `upper`. An end that is beyond [`MAX_SCORE`] on its own side is open.
    #[inline]
    pub const fn new(lower: Score, upper: Score) -> Self {
        Self {
            lower: if lower < -MAX_SCORE { -INFINITY } else { lower },
            upper: if upper > MAX_SCORE { INFINITY } else { upper },
        }
    }

    /// The value itself.
    #[inline]
    pub const fn exact(value: Score) -> Self {
        Self::new(value, value)
    }

    /// `lower` or more.
    #[inline]
    pub const fn at_least(lower: Score) -> Self {
        Self::new(lower, INFINITY)
    }

    /// `upper` or less.
    #[inline]
    pub const fn at_most(upper: Score) -> Self {
        Self::new(-INFINITY, upper)
    }

    /// The least that the value can be, if that end is known.
    #[inline]
    pub const fn lower(self) -> Option<Score> {
        if self.lower == -INFINITY { None } else { Some(self.lower) }
    }

    /// The most that the value can be, if that end is known.
    #[inline]
    pub const fn upper(self) -> Option<Score> {
        if self.upper == INFINITY { None } else { Some(self.upper) }
    }

    /// The value, if the range leaves only one.
    #[inline]
    pub const fn value(self) -> Option<Score> {
        if self.lower == self.upper { Some(self.lower) } else { None }
    }

    /// Does the range hold `score`?
    #[inline]
    pub const fn contains(self, score: Score) -> bool {
        self.lower <= score && score <= self.upper
    }

    /// Is the value at least `target`? `None` if the range leaves that open.
    #[inline]
    pub fn reaches(self, target: Score) -> Option<bool> {
        self.settles(target).map(|end| end >= target)
    }

    /// What two ranges for the same value say together.
    #[inline]
    #[must_use]
    pub fn intersect(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// What holds every value of a game with this [`win`](crate::Game::win).
    #[inline]
    pub(crate) fn of_all_values(win: Option<Score>) -> Self {
        win.filter(|&win| win > 0).map_or(Self::ANY, |win| Self::new(-win, win))
    }

    /// Ends that cross hold no value, so whatever promised them is wrong.
    #[inline]
    pub(crate) fn consistent(self) -> Result<Self, Halt> {
        if self.lower <= self.upper { Ok(self) } else { Err(Halt::Contradiction) }
    }

    /// What a search within the open window `(alpha, beta)` has proved by returning `score`.
    #[inline]
    pub(crate) fn proved_by(score: Score, alpha: Score, beta: Score) -> Self {
        Self {
            lower: if score > alpha { score } else { -INFINITY },
            upper: if score < beta { score } else { INFINITY },
        }
    }

    /// The end that answers "is the value at least `target`?", if either does.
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

    /// The range of `points + value`, or of `points - value` if `negate`.
    pub(crate) fn shifted(self, points: Score, negate: bool) -> Self {
        let (lower, upper) =
            if negate { (-self.upper, -self.lower) } else { (self.lower, self.upper) };
        Self::new(shift(lower, points), shift(upper, points))
    }
}

/// Adds to one end of a window or a range. An infinite end stays infinite.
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
