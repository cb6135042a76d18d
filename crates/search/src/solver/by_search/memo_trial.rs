//! What the search for a value does when its tests keep going over the same positions.
//!
//! Where the positions are few and the values many, pruning loses. A bound that was proved for one target seldom
//! settles the next, so each position is searched again and again. Plain minimax with a memo searches each once. It
//! is hopeless in a large game, though, so it is only tried on a ration of nodes, and the tests go on if that fails.

use super::targets::MemoTries;
use crate::algorithms::{Algorithm, FULL_WINDOW};
use crate::budget::Revisits;
use crate::game::{Game, Score};
use crate::halt::Halt;
use crate::solver::query::Query;
use crate::tree::Listener;

/// A try gets at most this many times the nodes of the tests since the last. Its nodes are the cheaper ones.
const MEMO_SHARE: u64 = 8;
/// A try that may be given up early is divided into this many parts, and is judged after each.
const PARTS: u64 = 64;

impl<G: Game, R: Listener<G>> Query<'_, G, R> {
    /// The value, if a try finds it. Either way the table keeps the values that the try has finished.
    #[cold]
    pub(super) fn try_memo(
        &mut self,
        position: &G::Position,
        ply: usize,
        tries: &mut MemoTries,
    ) -> Result<Option<Score>, Halt> {
        // Revisits within one test come from many ways to each position, with different points, and are reason enough to try the memo.
        // Revisits from one test to the next occur in any game with many values. There a try goes on only while it
        // meets mostly positions that the tests have met, which shows that they prune little.
        let parts = if tries.on_this_test > tries.on_answered_tests { 1 } else { PARTS };
        let nodes = MEMO_SHARE.saturating_mul(std::mem::take(&mut tries.since_last_try)) / parts;
        tries.max_revisits = tries.max_revisits.saturating_mul(2);

        let algorithm = std::mem::replace(&mut self.algorithm, Algorithm::Memo);
        let of_the_tests = self.meter.revisits;
        let mut value = Err(Halt::Budget);
        for _ in 0..parts {
            self.meter.revisits = Revisits::UNWATCHED;
            let limit = self.meter.lower_limit(nodes);
            value = self.search(position, FULL_WINDOW, ply);
            self.meter.restore_limit(limit);
            if value != Err(Halt::Budget)
                || self.meter.revisits.revisits <= self.meter.revisits.first_visits
            {
                break;
            }
        }
        self.algorithm = algorithm;
        self.meter.revisits = of_the_tests;
        match value {
            // It visits positions that pruning passes by, and a fault there need not keep the tests from an answer.
            Err(
                Halt::Budget
                | Halt::TooDeep
                | Halt::OutOfStack
                | Halt::NoMoves
                | Halt::ScoreOutOfRange,
            ) => self.meter.check().map(|()| None),
            value => value.map(Some),
        }
    }
}
