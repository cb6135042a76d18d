//! Decides which cases (positions to solve) get one thread each, and which get all the threads.
//!
//! By default each case gets one thread, because threads that solve different cases duplicate no work. But the work for
//! a case grows exponentially with the number of moves left. A few *long* cases, which have many moves left, can
//! therefore take more time than all the rest, and leave the other threads idle. To avoid that, such cases are solved
//! one at a time, each with all the threads.

use std::ops::Range;

/// A case with fewer moves left than this is solved too quickly to need all the threads.
const LONG_GAME: u32 = 20;
/// A case is *long* if `moves_left + LENGTH_MARGIN >= longest`, where `longest` is the largest `moves_left` of any
/// case. A case that is nearly the longest may well turn out to be the hardest.
const LENGTH_MARGIN: u32 = 2;

/// A range of consecutive cases that each get the same number of threads.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Batch {
    pub cases: Range<usize>,
    /// The number of cases that are solved at the same time. The threads and the memory are divided equally among those
    /// cases.
    pub workers: usize,
}

impl Batch {
    /// Returns a single batch that solves as many cases at once as there are threads. Use this for an algorithm that
    /// cannot use several threads on one case. Returns an empty list if there are no cases.
    pub fn one_thread_each(cases: usize, threads: usize) -> Vec<Self> {
        (cases > 0)
            .then(|| Self { cases: 0..cases, workers: threads.min(cases) })
            .into_iter()
            .collect()
    }

    /// Divides `cases` into batches, in input order.
    ///
    /// Each long case becomes a batch of its own if both of these are true:
    ///
    /// - There are fewer than `2 * threads` long cases.
    /// - The longest case has at least `LONG_GAME` moves left.
    ///
    /// For example, suppose that there are two threads, and the cases have `[3, 3, 25, 3, 3]` moves left. The batches
    /// are then `[3, 3]`, `[25]` and `[3, 3]`.
    pub fn plan<C>(cases: &[C], threads: usize, moves_left: impl Fn(&C) -> u32) -> Vec<Self> {
        let longest = cases.iter().map(&moves_left).max().unwrap_or(0);
        let is_long = |case: &C| moves_left(case).saturating_add(LENGTH_MARGIN) >= longest;
        let are_few =
            longest >= LONG_GAME && cases.iter().filter(|c| is_long(c)).count() < 2 * threads;
        let mut end = 0;
        let batch = |run: &[C]| {
            end += run.len();
            Self {
                cases: end - run.len()..end,
                workers: if run.len() < threads { 1 } else { threads },
            }
        };
        cases.chunk_by(|a, b| !(are_few && (is_long(a) || is_long(b)))).map(batch).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(moves_left: &[u32], expected: &[(Range<usize>, usize)]) {
        let batches = Batch::plan(moves_left, 2, |&moves| moves);
        assert_eq!(batches.into_iter().map(|s| (s.cases, s.workers)).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn similar_cases_get_a_thread_each() {
        check(&[], &[]);
        check(&[3, 18, 3], &[(0..3, 2)]);
        check(&[25, 3, 24, 23, 25], &[(0..5, 2)]);
    }

    #[test]
    fn a_few_long_games_get_all_the_threads() {
        check(&[3], &[(0..1, 1)]);
        check(&[25, 3], &[(0..1, 1), (1..2, 1)]);
        check(&[3, 22, 25, 23, 3, 3], &[(0..2, 2), (2..3, 1), (3..4, 1), (4..6, 2)]);
    }

    #[test]
    fn a_serial_search_gives_even_a_few_cases_a_thread_each() {
        assert_eq!(Batch::one_thread_each(0, 8), []);
        assert_eq!(Batch::one_thread_each(3, 8), [Batch { cases: 0..3, workers: 3 }]);
    }
}
