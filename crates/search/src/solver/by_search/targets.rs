//! The null windows that narrow a range to a value.

use crate::game::{Bounds, INFINITY, MAX_SCORE, Score};

/// A target beyond every score has the same answer as the nearest that is just beyond.
#[inline]
pub(crate) fn within_reach(target: Score) -> Score {
    target.clamp(-MAX_SCORE, MAX_SCORE + 1)
}

/// The nodes for a test, until one needs more.
const FIRST_RATION: u64 = 512;
/// A test is cheap if this many of it fit in the ration, or in all that the main tests have taken.
const CHEAP: u64 = 8;
/// Up to this ration, each end gets as much as the main test. Beyond, it gets the geometric mean of the two, so
/// a long search loses next to nothing.
const EVEN_RATION: u64 = 1024;

/// One question: is the value at least `target`? It is given up after so many `nodes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NullWindowTest {
    pub target: Score,
    pub nodes: u64,
}

/// Chooses the tests that narrow a range to a value.
///
/// Nothing tells beforehand what a test will cost. One far above the value is cheap if `bounds` rules most
/// lines out, and may be hopeless if not. So only the safe test is ever given all that it needs: one step on
/// from the last result, as in MTD(f). The others are gambles on a ration of nodes:
///
/// - While tests are cheap, the steps double, up to half the range.
/// - Each time that the main test outgrows its ration, a part of that goes to pulling in the ends of the range.
///   Then the ration doubles, and the test goes on from what the table has kept.
///
/// With the estimate 3 and the value 9, if each test is cheap and proves no more than it was asked:
///
/// | Test | Known before | At least | Why |
/// | --- | --- | --- | --- |
/// | 1 | nothing | 3? yes | the estimate |
/// | 2 | 3 or more | 4? yes | a step of 1 |
/// | 3 | 4 or more | 6? yes | a step of 2 |
/// | 4 | 6 or more | 10? no | a step of 4 |
/// | 5 | 6 to 9 | 8? yes | half the range |
/// | 6 | 8 to 9 | 9? yes | half the range |
pub(super) struct Targets {
    /// The target of the last main test, or at first the estimate.
    last: Score,
    /// How far the next is from the end of the range that `last` has moved.
    step: Score,
    ration: u64,
    /// What the main tests that were answered have taken.
    spent: u64,
    /// The nodes left in this round for the upper end, and for the lower.
    for_ends: [u64; 2],
    is_first: bool,
    is_rising: bool,
}

impl Targets {
    /// Unless it `may_give_up`, every test runs to its end.
    pub fn new(estimate: Score, may_give_up: bool) -> Self {
        let ration = if may_give_up { FIRST_RATION } else { u64::MAX };
        Self {
            last: estimate,
            step: 1,
            ration,
            spent: 0,
            for_ends: [0; 2],
            is_first: true,
            is_rising: true,
        }
    }

    /// A target above the lower end and not above the upper, so that either answer narrows the range.
    #[inline]
    pub fn next(&mut self, Bounds { lower, upper }: Bounds) -> NullWindowTest {
        let half = (upper.abs_diff(lower) / 2).min(1 << 30) as Score + 1;
        let main = match self.last {
            last if last <= lower => lower.saturating_add(self.step.min(half)),
            last if last > upper => upper.saturating_sub(self.step.min(half) - 1),
            last => last,
        };
        let main = within_reach(main.max(lower.saturating_add(1)).min(upper));
        let ends = [(upper < INFINITY).then_some(upper), (lower > -INFINITY).then(|| lower + 1)];
        let ends = ends.map(|end| end.filter(|&end| end != main));
        for (nodes, end) in self.for_ends.iter_mut().zip(ends) {
            match end {
                Some(target) if *nodes > 0 => return NullWindowTest { target, nodes: *nodes },
                _ => *nodes = 0,
            }
        }
        if !(lower < self.last && self.last <= upper) {
            self.is_rising = self.last <= lower;
        }
        self.last = main;
        let is_only_way = ends == [None; 2] && self.step == 1;
        NullWindowTest { target: main, nodes: if is_only_way { u64::MAX } else { self.ration } }
    }

    /// Takes note of what the last test has `spent`, and whether that was enough.
    #[inline]
    pub fn note(&mut self, spent: u64, is_answered: bool) {
        if let Some(nodes) = self.for_ends.iter_mut().find(|nodes| **nodes > 0) {
            *nodes = if is_answered { nodes.saturating_sub(spent) } else { 0 };
        } else if is_answered {
            self.spent = self.spent.saturating_add(spent);
            self.ration = self.ration.max(self.spent / 2);
            // One step from a good estimate finishes the search, so that comes before any longer one.
            let is_cheap =
                !std::mem::take(&mut self.is_first) && spent < self.ration.max(self.spent) / CHEAP;
            self.step = if is_cheap { self.step.saturating_mul(2) } else { 1 };
        } else {
            if self.step > 1 {
                // The gamble is off, and the next test is one step from where it started.
                self.last = if self.is_rising { -INFINITY } else { INFINITY };
                self.step = 1;
            }
            self.for_ends = [self.ration.min(self.ration.saturating_mul(EVEN_RATION).isqrt()); 2];
            self.ration = self.ration.saturating_mul(2);
        }
    }
}

const FIRST_MAX_REVISITS: u64 = 4096;

/// What the tests for one value have spent, and how many revisited positions lead to the next try of the memo.
pub(super) struct MemoTries {
    pub max_revisits: u64,
    pub since_last_try: u64,
    pub on_answered_tests: u64,
    pub on_this_test: u64,
}

impl MemoTries {
    #[inline]
    pub fn new(may_give_up: bool) -> Self {
        let max_revisits = if may_give_up { FIRST_MAX_REVISITS } else { u64::MAX };
        Self { max_revisits, since_last_try: 0, on_answered_tests: 0, on_this_test: 0 }
    }

    #[inline]
    pub fn note(&mut self, spent: u64, is_answered: bool) {
        self.since_last_try += spent;
        self.on_this_test += spent;
        if is_answered {
            self.on_answered_tests += std::mem::take(&mut self.on_this_test);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The targets that were answered, and the nodes that all tests took together.
    fn run(
        mut range: Bounds,
        estimate: Score,
        value: Score,
        cost: fn(Score) -> u64,
    ) -> (Vec<Score>, u64) {
        let mut targets = Targets::new(estimate, true);
        let mut answered = Vec::new();
        let mut total = 0;
        while range.value().is_none() {
            let NullWindowTest { target, nodes } = targets.next(range);
            assert!(range.lower < target && target <= range.upper);
            targets.note(nodes.min(cost(target)), cost(target) <= nodes);
            total += nodes.min(cost(target));
            if cost(target) <= nodes {
                let proved = if value >= target {
                    Bounds::at_least(target)
                } else {
                    Bounds::at_most(target - 1)
                };
                range = range.intersect(proved);
                answered.push(target);
            }
        }
        (answered, total)
    }

    #[test]
    fn the_worked_example_and_steps_downward() {
        assert_eq!(run(Bounds::ANY, 3, 9, |_| 1).0, [3, 4, 6, 10, 8, 9]);
        assert_eq!(run(Bounds::ANY, -2, -5, |_| 1).0, [-2, -3, -5, -4]);
    }

    #[test]
    fn a_hopeless_test_far_from_the_value_is_given_up() {
        let cost = |target| if target > 8 { 1 << 50 } else { 10 };
        for range in [Bounds::ANY, Bounds::new(-48, 48)] {
            assert!(run(range, 0, 7, cost).1 < 10_000);
        }
    }

    #[test]
    fn a_value_near_an_end_is_found_without_the_middle() {
        let cost = |target: Score| 1 << (2 * (19 - target.abs()).max(0));
        assert!(run(Bounds::new(-18, 18), 0, 16, cost).1 < 10_000);
    }

    #[test]
    fn a_value_far_from_the_estimate_takes_few_tests_however_dear_they_are() {
        for cost in [|_| 1, |_| 1000, |_| 1_000_000] {
            assert!(run(Bounds::ANY, 0, 123_456_789, cost).0.len() < 200);
        }
    }
}
