//! Chooses the targets of the null-window searches that find an exact value.
//!
//! Each such search is a *test*: it decides whether the value is at least its target. The *range* is the pair of bounds
//! on the value that the tests have proved so far.

use crate::game::{Bounds, INFINITY, MAX_SCORE, Score};

/// Clamps `target` to `-MAX_SCORE..=MAX_SCORE + 1`. This never changes whether a value is at least `target`, because
/// every value is within `±MAX_SCORE`.
#[inline]
pub(crate) fn clamp_target(target: Score) -> Score {
    target.clamp(-MAX_SCORE, MAX_SCORE + 1)
}

/// The initial node budget of a test.
const FIRST_NODE_BUDGET: u64 = 512;
/// Decides whether a finished main test was cheap. If it was, the next step is twice as long. See [`Targets`].
///
/// A test is cheap if `spent < max(node_budget, total) / CHEAP`. Here `spent` is the test's own node count, and `total`
/// is the node count of all finished main tests.
const CHEAP: u64 = 8;
/// Keeps end tests from costing much in a long search. See [`Targets`].
///
/// When a main test exceeds its `budget`, the end tests of each bound get this many nodes:
///
/// - `budget`, if `budget <= EQUAL_SHARE_LIMIT`.
/// - `sqrt(budget * EQUAL_SHARE_LIMIT)` otherwise. This grows more slowly than `budget`.
const EQUAL_SHARE_LIMIT: u64 = 1024;

/// A test of whether the value is at least `target`, to be abandoned after `nodes` nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NullWindowTest {
    pub target: Score,
    pub nodes: u64,
}

/// Chooses each test, until the range contains only one value.
///
/// The cost of a test cannot be predicted. A target far above the value is cheap to refute if `Game::bounds` rules out
/// most lines of play. Otherwise, refuting it may take far too long. The safe choice is to try to tighten the most
/// recently proved bound by 1, as the MTD(f) algorithm does. Only that test is sure to be completed eventually. Any
/// other test is abandoned if it exceeds a node budget.
///
/// - *Main tests* start at the game's estimate of the value, and step towards the true value. While they are cheap, the
///   step doubles, up to half the range.
/// - *End tests* try to lower the upper bound by 1, or to raise the lower bound by 1. They get some nodes whenever a
///   main test exceeds its budget. After the end tests, the main tests continue with twice the budget. The results of
///   the abandoned test are still in the transposition table, so its work is not lost.
///
/// For example, suppose that the estimate is 3, the value is 9, and each test is cheap and proves only what it was
/// asked:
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
    /// The target of the last main test. Before the first test, this is the estimate of the value.
    last: Score,
    /// How far the target of the next main test is from the bound (lower or upper) that was tightened last.
    step: Score,
    /// The node budget of the next main test.
    node_budget: u64,
    /// The total nodes of the main tests that have finished.
    spent: u64,
    /// The nodes that end tests may still use before the next main test. Element 0 is for tests of the upper bound, and
    /// element 1 is for tests of the lower bound.
    for_ends: [u64; 2],
    is_first: bool,
    is_rising: bool,
}

impl Targets {
    /// Creates the schedule of tests, starting at `estimate`. If `may_give_up` is false, tests have no node budget.
    pub fn new(estimate: Score, may_give_up: bool) -> Self {
        let node_budget = if may_give_up { FIRST_NODE_BUDGET } else { u64::MAX };
        Self {
            last: estimate,
            step: 1,
            node_budget,
            spent: 0,
            for_ends: [0; 2],
            is_first: true,
            is_rising: true,
        }
    }

    /// Returns the next test. Its target is above `lower` and at most `upper`, so that either answer narrows the range.
    #[inline]
    pub fn next(&mut self, Bounds { lower, upper }: Bounds) -> NullWindowTest {
        let half = (upper.abs_diff(lower) / 2).min(1 << 30) as Score + 1;
        let main = match self.last {
            last if last <= lower => lower.saturating_add(self.step.min(half)),
            last if last > upper => upper.saturating_sub(self.step.min(half) - 1),
            last => last,
        };
        let main = clamp_target(main.max(lower.saturating_add(1)).min(upper));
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
        NullWindowTest {
            target: main,
            nodes: if is_only_way { u64::MAX } else { self.node_budget },
        }
    }

    /// Records that the last test used `spent` nodes, and whether it finished.
    #[inline]
    pub fn note(&mut self, spent: u64, is_answered: bool) {
        if let Some(nodes) = self.for_ends.iter_mut().find(|nodes| **nodes > 0) {
            *nodes = if is_answered { nodes.saturating_sub(spent) } else { 0 };
        } else if is_answered {
            self.spent = self.spent.saturating_add(spent);
            self.node_budget = self.node_budget.max(self.spent / 2);
            // Do not double the step when only the first test has run. If the estimate was right, a second test with a
            // step of 1 finishes the search.
            let is_cheap = !std::mem::take(&mut self.is_first)
                && spent < self.node_budget.max(self.spent) / CHEAP;
            self.step = if is_cheap { self.step.saturating_mul(2) } else { 1 };
        } else {
            if self.step > 1 {
                // The long step was too expensive. Go back to a step of 1 from the same bound.
                self.last = if self.is_rising { -INFINITY } else { INFINITY };
                self.step = 1;
            }
            let geometric_mean = self.node_budget.saturating_mul(EQUAL_SHARE_LIMIT).isqrt();
            self.for_ends = [self.node_budget.min(geometric_mean); 2];
            self.node_budget = self.node_budget.saturating_mul(2);
        }
    }
}

/// The initial value of `MemoAttempts::max_revisits`, which doubles after each attempt with memoised minimax.
///
/// A *revisit* is a search of a position that already has bounds in the transposition table, but gets no cut-off from
/// them. An attempt starts when `revisits - first_visits / 2 > max_revisits`.
const FIRST_MAX_REVISITS: u64 = 4096;

/// The counts that decide when to attempt memoised minimax, and with what node budget. The solver falls back on that
/// algorithm when its null-window searches keep revisiting the same positions. See `memo_trial`.
pub(super) struct MemoAttempts {
    pub max_revisits: u64,
    pub since_last_attempt: u64,
    pub on_answered_tests: u64,
    pub on_this_test: u64,
}

impl MemoAttempts {
    #[inline]
    pub fn new(may_give_up: bool) -> Self {
        let max_revisits = if may_give_up { FIRST_MAX_REVISITS } else { u64::MAX };
        Self { max_revisits, since_last_attempt: 0, on_answered_tests: 0, on_this_test: 0 }
    }

    #[inline]
    pub fn note(&mut self, spent: u64, is_answered: bool) {
        self.since_last_attempt += spent;
        self.on_this_test += spent;
        if is_answered {
            self.on_answered_tests += std::mem::take(&mut self.on_this_test);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Simulates the search for `value`. Returns the targets of the tests that finished, and the total nodes of all
    /// tests.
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
    fn a_value_far_from_the_estimate_takes_few_tests_however_costly_they_are() {
        for cost in [|_| 1, |_| 1000, |_| 1_000_000] {
            assert!(run(Bounds::ANY, 0, 123_456_789, cost).0.len() < 200);
        }
    }
}
