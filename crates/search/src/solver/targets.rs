//! The null windows that narrow a range to a value.

use crate::game::{Bounds, INFINITY, MAX_SCORE, Score};

/// A target beyond every score has the same answer as the nearest that is just beyond.
#[inline]
pub(super) fn within_reach(target: Score) -> Score {
    target.clamp(-MAX_SCORE, MAX_SCORE + 1)
}

/// Chooses the targets that narrow a range to a value.
///
/// The first is the game's estimate, and the second is just past what that proved, which finishes if
/// the estimate was good. After that it halves the range, or takes doubling strides into an open end.
///
/// With the estimate 3 and the value 9, if each search proves no more than it was asked:
///
/// | Test | Known before | At least | Why |
/// | --- | --- | --- | --- |
/// | 1 | nothing | 3? yes | the estimate |
/// | 2 | 3 or more | 4? yes | a stride of 1 |
/// | 3 | 4 or more | 6? yes | a stride of 2 |
/// | 4 | 6 or more | 10? no | a stride of 4 |
/// | 5 | 6 to 9 | 8? yes | the upper half |
/// | 6 | 8 to 9 | 9? yes | the upper half |
pub(super) struct Targets {
    last: Score,
    tests: u32,
}

impl Targets {
    pub fn new(estimate: Score) -> Self {
        Self { last: estimate, tests: 0 }
    }

    /// A target above the lower end and not above the upper, so that either answer narrows the range.
    pub fn next(&mut self, Bounds { lower, upper }: Bounds) -> Score {
        let is_closed = -INFINITY < lower && upper < INFINITY;
        let stride = 1 << self.tests.saturating_sub(1).min(30);
        let target = match self.tests {
            0 => self.last,
            2.. if is_closed => lower.midpoint(upper) + 1,
            _ if upper == INFINITY || self.last <= lower => lower.saturating_add(stride),
            _ => upper.saturating_sub(stride - 1),
        };
        self.tests += 1;
        self.last = within_reach(target.max(lower.saturating_add(1)).min(upper));
        self.last
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn asked(estimate: Score, value: Score) -> Vec<Score> {
        let (mut targets, mut range, mut asked) = (Targets::new(estimate), Bounds::ANY, Vec::new());
        while range.value().is_none() {
            let target = targets.next(range);
            range = range.intersect(if value >= target {
                Bounds::at_least(target)
            } else {
                Bounds::at_most(target - 1)
            });
            asked.push(target);
        }
        asked
    }

    #[test]
    fn the_worked_example_and_strides_downward() {
        assert_eq!(asked(3, 9), [3, 4, 6, 10, 8, 9]);
        assert_eq!(asked(-2, -5), [-2, -3, -5, -4]);
    }
}
