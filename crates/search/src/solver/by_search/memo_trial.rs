//! Falls back on memoised minimax when null-window searches keep revisiting the same positions.
//!
//! The solver normally finds a value by a series of *tests*, each a null-window search with a different target. That is
//! slow in a game with few positions and many possible values. A bound proved for one target seldom decides the next,
//! so each position is searched again and again. Memoised minimax searches each position only once.
//!
//! In a large game, minimax would never finish. So each *attempt* at it has a node budget, and the tests resume if the
//! attempt runs out.

use super::targets::MemoAttempts;
use crate::algorithms::{Algorithm, FULL_WINDOW};
use crate::budget::Revisits;
use crate::game::{Game, Score};
use crate::halt::Halt;
use crate::solver::query::Query;
use crate::tree::Listener;

/// An attempt's node budget, as a multiple of the nodes that the tests have used since the previous attempt. Minimax
/// nodes are cheaper than those of the tests.
const MEMO_SHARE: u64 = 8;
/// The number of parts into which an attempt is divided if it may be abandoned early. Its progress is assessed after
/// each part.
const PARTS: u64 = 64;

impl<G: Game, R: Listener<G>> Query<'_, G, R> {
    /// Makes one attempt with memoised minimax, and returns the value if the attempt finishes. Either way, the exact
    /// values that it found stay in the transposition table.
    #[cold]
    pub(super) fn try_memo(
        &mut self,
        position: &G::Position,
        ply: usize,
        attempts: &mut MemoAttempts,
    ) -> Result<Option<Score>, Halt> {
        // If most nodes went into the current test, its revisits come from reaching each position with many different
        // point totals. Minimax avoids that, so the attempt gets its whole budget in one part.
        //
        // Otherwise the revisits are from one test to the next, which happens in any game with many values. The attempt
        // then continues only while most of the positions it meets were already visited by the tests, which shows that
        // they prune little.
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
            // Minimax visits positions that pruning would skip. An error in one of those need not affect the tests, so
            // let them resume.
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
