//! Decides which cases get a thread each, and which get all the threads.
//!
//! A thread on a case of its own wastes nothing, so that is the rule. But work grows by a factor with
//! each move left, so a few cases can outweigh all the rest, and leave the other threads idle.

use std::ops::Range;

/// A case with fewer moves left than this is over too soon to matter.
const LONG_GAME: u32 = 20;
/// Cases that are within this many moves of the longest are as likely to be the hardest.
const ALIKE: u32 = 2;

/// Neighbouring cases that are solved in the same way.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Batch {
    pub cases: Range<usize>,
    /// How many cases are solved at once. The threads and the memory are divided between them.
    pub workers: usize,
}

impl Batch {
    /// For a search that cannot use a second thread.
    pub fn without_teams(cases: usize, threads: usize) -> Vec<Self> {
        (cases > 0)
            .then(|| Self { cases: 0..cases, workers: threads.min(cases) })
            .into_iter()
            .collect()
    }

    /// The batches for `cases`, in order.
    pub fn plan<C>(cases: &[C], threads: usize, moves_left: impl Fn(&C) -> u32) -> Vec<Self> {
        let longest = cases.iter().map(&moves_left).max().unwrap_or(0);
        let is_long = |case: &C| moves_left(case).saturating_add(ALIKE) >= longest;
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
    fn cases_of_a_kind_get_a_thread_each() {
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
    fn without_teams_even_a_few_cases_get_a_thread_each() {
        assert_eq!(Batch::without_teams(0, 8), []);
        assert_eq!(Batch::without_teams(3, 8), [Batch { cases: 0..3, workers: 3 }]);
    }
}
