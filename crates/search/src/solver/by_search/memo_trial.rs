//! Falls back on memoised minimax when null-window searches keep revisiting the same positions.
//!
//! The solver normally finds a value by a series of *tests*, each a null-window search with a different target. This
//! method is slow in a game with few positions and many possible values. A bound proved for one target seldom decides
//! the test of the next target, so each position is searched again and again. Memoised minimax searches each position
//! only once.
//!
//! In a large game, minimax would never finish. So each *attempt* at minimax has a node budget, and the tests resume if
//! the attempt runs out of nodes.

use super::targets::MemoAttempts;
use crate::algorithms::{Algorithm, FULL_WINDOW};
use crate::budget::Revisits;
use crate::game::{Game, Score};
use crate::halt::Halt;
use crate::solver::query::Query;
use crate::tree::Listener;

/// An attempt's node budget, as a multiple of the nodes that the tests have used since the previous attempt. The
/// multiple is above 1 because minimax spends less time on each node than a test does.
const MEMO_SHARE: u64 = 8;
/// `try_memo` may split an attempt's node budget into this many equal parts, so that it can give up after any part.
const PARTS: u64 = 64;

impl<G: Game, R: Listener<G>> Query<'_, G, R> {
    /// Makes one attempt with memoised minimax, and returns the value if the attempt finishes. Even if the attempt does
    /// not finish, the exact values that it found stay in the transposition table.
    #[cold]
    pub(super) fn try_memo(
        &mut self,
        position: &G::Position,
        ply: usize,
        attempts: &mut MemoAttempts,
    ) -> Result<Option<Score>, Halt> {
        // If the current test has used more nodes than all the finished tests, then the revisits happen within that one
        // test. The cause is that the test reaches each position with many different point totals, and each total gives
        // the position a different target. Minimax has no targets and so avoids these revisits. The attempt therefore
        // gets its whole budget at once.
        //
        // Otherwise, each test is revisiting the positions of earlier tests. That happens in any game with many
        // possible values, even where minimax would not help. So the attempt gets its budget in `PARTS` parts. After
        // each part, it continues only if `revisits > first_visits`. Many revisits mean that the tests have already
        // searched most of the same positions, and so prune little.
        let parts = if attempts.on_this_test > attempts.on_answered_tests { 1 } else { PARTS };
        let nodes =
            MEMO_SHARE.saturating_mul(std::mem::take(&mut attempts.since_last_attempt)) / parts;
        attempts.max_revisits = attempts.max_revisits.saturating_mul(2);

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
            // Minimax visits positions that pruning would skip. The tests may never reach the position that caused this
            // error, so ignore the error and let the tests resume.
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
