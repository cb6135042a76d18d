//! Decides which positions the tuned search (`Algorithm::Tuned`) hands over to the [*plain search*](super::plain). The
//! plain search is a simple alpha-beta that uses no transposition table and no learned move ordering.
//!
//! Near the end of a game such as Othello, table look-ups and move ordering take more time than they save. In a game
//! such as Hex, they are worthwhile right down to the leaves. So the plain search is used only where both of these are
//! true:
//!
//! 1. Few look-ups in the transposition table cause a cut-off.
//! 2. The plain search takes less work at that ply. This is measured by an occasional *comparison*, which searches one
//!    position both ways.
//!
//! The plain search is disabled in two cases:
//!
//! - Several searches are alternating on the same position (see the `turns` module). Each of them is interrupted
//!   repeatedly, and needs its results in the transposition table in order to resume.
//! - `Game::bounds_for` has caused a cut-off, which shows that the game implements that method. The method is
//!   expensive, so such a game gains from every node that the transposition table saves.
//!
//! Work is measured by counting operations, not by reading a clock. This keeps a single-threaded run exactly
//! reproducible.

use std::mem::needs_drop;

use super::plain;
use super::searcher::Searcher;
use crate::game::{Game, Score};
use crate::halt::Halt;
use crate::tree::{Listener, Source};

/// The first comparison takes place after this many nodes. Until then, the transposition table is too empty to show how
/// useful it will be. So a search with fewer nodes than this never uses the plain search.
const FIRST_COMPARISON: u64 = 1 << 15;
const NODES_BETWEEN_COMPARISONS: u64 = 2048;
/// The plain search is allowed only if the transposition table's hit rate is at most `1 / LOOK_UPS_PER_HIT`. A *hit* is
/// a look-up that causes a cut-off. The hit rate is about one in twelve in Othello, and one in three or four in Hex,
/// Kalah and Domineering.
const LOOK_UPS_PER_HIT: u64 = 6;
/// The approximate cost of looking a position up in the transposition table and later storing its result. The unit is
/// one node of the plain search.
const WORK_OF_A_LOOK_UP: u64 = 3;
/// The approximate cost of ordering one move, in nodes of the plain search.
const WORK_OF_RANKING_A_MOVE: u64 = 2;
/// Each entry of `Approaches::savings` is clamped to `±MAX_SAVING`. This keeps old measurements from piling up, so a
/// few new comparisons are always enough to switch a ply to the other approach.
const MAX_SAVING: i64 = 8 * plain::MAX_NODES as i64;
/// The plain search is never started at this ply or deeper. This keeps `Approaches::savings` short in a long game.
const MAX_PLIES: usize = 256;

/// The way to search one position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Approach {
    /// Look the position up in the transposition table. If the stored bounds cause no cut-off, search the position and
    /// store the result.
    Table,
    /// Try the plain search, which uses no transposition table. Fall back on `Table` if the subtree is too large.
    Plain,
    /// Search the position twice, with the plain search and with the table, to see which takes less work at this ply.
    Compare,
}

/// One thread's measurements of where the plain search is faster.
pub(crate) struct Approaches {
    /// The work that the plain search has saved in recent comparisons, for each ply. A negative entry means that the
    /// plain search took more work.
    savings: Vec<i64>,
    /// The node count at which the next comparison is due, or `u64::MAX` if the plain search is disabled.
    next_comparison: u64,
    look_ups: u64,
    /// The number of look-ups that caused a cut-off.
    hits: u64,
}

impl Approaches {
    pub const NEW: Self =
        Self { savings: Vec::new(), next_comparison: FIRST_COMPARISON, look_ups: 0, hits: 0 };

    /// Disables the plain search until the current call to the solver returns.
    #[inline]
    pub(super) fn disable_plain_search(&mut self) {
        self.savings.clear();
        self.next_comparison = u64::MAX;
    }

    /// Returns the approach for a position at `ply`. `nodes` is the thread's node count so far.
    #[inline(always)]
    pub(super) fn choose(&self, ply: usize, nodes: u64) -> Approach {
        if nodes >= self.next_comparison {
            Approach::Compare
        } else if self.is_plain_at(ply) {
            Approach::Plain
        } else {
            Approach::Table
        }
    }

    #[inline(always)]
    pub(super) fn is_plain_at(&self, ply: usize) -> bool {
        self.savings.get(ply).is_some_and(|&saving| saving > 0)
    }

    #[inline(always)]
    pub(super) fn note_look_up(&mut self, is_hit: bool) {
        self.look_ups += 1;
        self.hits += u64::from(is_hit);
    }

    fn has_many_hits(&self) -> bool {
        self.hits * LOOK_UPS_PER_HIT > self.look_ups
    }

    fn note_saving(&mut self, ply: usize, saving: i64) {
        // The plain search may have been disabled during the comparison.
        if self.next_comparison == u64::MAX {
            return;
        }
        if self.savings.len() <= ply {
            self.savings.resize(ply + 1, 0);
        }
        self.savings[ply] = (self.savings[ply] + saving).clamp(-MAX_SAVING, MAX_SAVING);
    }
}

impl<G: Game, R: Listener<G>> Searcher<'_, '_, G, R> {
    /// Tries the plain search, which uses no transposition table. If it exceeds its node budget, searches the position
    /// again with the table.
    #[inline(never)]
    pub(super) fn plain_first(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Score, Halt> {
        match self.search_if_small(position, target, ply)? {
            Some(bound) => self.leave(bound, Source::Search),
            None => self.look_up_or_search(position, target, ply),
        }
    }

    /// Searches a position with the plain search and then with the transposition table, and records the difference in
    /// work.
    #[cold]
    pub(super) fn compare(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Score, Halt> {
        self.approaches.next_comparison = self.meter.stats.nodes + NODES_BETWEEN_COMPARISONS;
        if !self.may_search_plainly() {
            self.approaches.savings.clear();
            return self.look_up_or_search(position, target, ply);
        }
        // The search at the root must find a best move, and the plain search returns only a bound.
        if !(1..MAX_PLIES).contains(&ply) {
            return self.look_up_or_search(position, target, ply);
        }

        let start = self.work();
        let is_small = self.search_if_small(position, target, ply)?.is_some();
        let plain_work = self.work() - start;
        let bound = self.look_up_or_search(position, target, ply)?;
        let table_work = self.work() - start - plain_work;
        // If the plain search exceeded its node budget and gave up, it could not have replaced the search with the
        // transposition table. In that case it saved no work.
        let saved_work = if is_small { table_work } else { 0 };
        self.approaches.note_saving(ply, saved_work - plain_work);
        Ok(bound)
    }

    /// Returns whether the plain search is allowed. It is not allowed if:
    ///
    /// - the game tree is being recorded, because the plain search records nothing;
    /// - positions may own heap memory, because the plain search does not count that memory against the memory cap;
    /// - the game's methods are slow, because the plain search visits more nodes;
    /// - the transposition table has a high hit rate.
    fn may_search_plainly(&self) -> bool {
        !R::RECORDS
            && !needs_drop::<G::Position>()
            && !self.meter.budget.has_slow_nodes
            && !self.approaches.has_many_hits()
    }

    /// Returns the total work so far, counting look-ups and move ordering as their equivalent in nodes.
    fn work(&self) -> i64 {
        let look_ups = WORK_OF_A_LOOK_UP * self.approaches.look_ups;
        let ranking = WORK_OF_RANKING_A_MOVE * self.ranking.ranked_moves;
        (self.meter.stats.nodes + look_ups + ranking) as i64
    }
}
