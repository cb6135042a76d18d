//! Decides where the tuned search leaves a position to the [plain](super::plain) search.
//!
//! Near the end of a game such as Othello, a look-up and a move order cost more than the search that they save. In a game
//! such as Hex they pay right down to the leaves. The search tells the two apart by two tests:
//!
//! 1. The transposition table has to be of little use, which shows in the share of look-ups that it answers.
//! 2. The plain search has to take less work at that ply. To measure this, a position is now and then searched both ways.
//!
//! The plain search is never used by searches that take turns, since each turn goes on from what the table holds. Nor is it
//! used once `bounds_for` has settled a question. That hint is costly, so a game that gives it gains from every node that the table saves.
//!
//! Work is counted and never timed, so a run on one thread repeats exactly.

use std::mem::needs_drop;

use super::plain;
use super::searcher::Searcher;
use crate::game::{Game, Score};
use crate::halt::Halt;
use crate::tree::{Listener, Source};

/// The first comparison comes after this many nodes, so a short search never makes one. Before that the table is too
/// empty to show how useful it will be.
const FIRST_COMPARISON: u64 = 1 << 15;
const NODES_BETWEEN_COMPARISONS: u64 = 2048;
/// The table is of little use if it answers under one look-up in this many. In Othello it answers about one in twelve, and
/// in Hex, Kalah and Domineering one in three or four.
const LOOK_UPS_FOR_A_HIT: u64 = 6;
/// A look-up with its later store is about as much work as this many plain nodes, and so is ranking one move.
const WORK_OF_A_LOOK_UP: u64 = 3;
const WORK_OF_RANKING_A_MOVE: u64 = 2;
/// A ply's saving stays within this of zero, so that a few comparisons can change the approach there.
const MOST_SAVING: i64 = 8 * plain::MOST_NODES as i64;
/// Deeper plies than this always use the table, so that a long game does not need a long list.
const MOST_PLIES: usize = 256;

/// How to answer the question at one position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Approach {
    /// Look it up in the transposition table, or else search it and store the result.
    Table,
    /// Try the plain search first.
    Plain,
    /// Do both, to learn which takes less work at this ply.
    Compare,
}

/// What one thread has learned of where the plain search pays.
pub(crate) struct Approaches {
    /// For each ply, the work that the plain search has saved in the latest comparisons. It is negative where that lost.
    savings: Vec<i64>,
    /// The count of nodes at which the next comparison is due.
    next_comparison: u64,
    look_ups: u64,
    /// The look-ups that the transposition table answered.
    hits: u64,
}

impl Approaches {
    pub const NEW: Self =
        Self { savings: Vec::new(), next_comparison: FIRST_COMPARISON, look_ups: 0, hits: 0 };

    /// Turns the plain search off for the rest of the call.
    #[inline]
    pub(super) fn keep_to_the_table(&mut self) {
        self.savings.clear();
        self.next_comparison = u64::MAX;
    }

    /// The approach at this `ply`, given the thread's count of `nodes` so far.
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
        self.hits * LOOK_UPS_FOR_A_HIT > self.look_ups
    }

    fn note_saving(&mut self, ply: usize, saving: i64) {
        // The plain search may have been turned off during the comparison.
        if self.next_comparison == u64::MAX {
            return;
        }
        if self.savings.len() <= ply {
            self.savings.resize(ply + 1, 0);
        }
        self.savings[ply] = (self.savings[ply] + saving).clamp(-MOST_SAVING, MOST_SAVING);
    }
}

impl<G: Game, R: Listener<G>> Searcher<'_, '_, G, R> {
    /// Searches a position plainly, and falls back on the table if its subtree is not small.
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

    /// Searches a position both ways, and notes what the plain search saved or lost.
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
        // The root has to name its best move, which the plain search does not.
        if !(1..MOST_PLIES).contains(&ply) {
            return self.look_up_or_search(position, target, ply);
        }

        let start = self.work();
        let is_small = self.search_if_small(position, target, ply)?.is_some();
        let plain_work = self.work() - start;
        let bound = self.look_up_or_search(position, target, ply)?;
        let table_work = self.work() - start - plain_work;
        // A plain search that gave up has saved nothing.
        let saved_work = if is_small { table_work } else { 0 };
        self.approaches.note_saving(ply, saved_work - plain_work);
        Ok(bound)
    }

    /// The plain search records no tree, and does not count what its positions own against the memory cap. It also visits
    /// more nodes, which cannot pay where each node is slow.
    fn may_search_plainly(&self) -> bool {
        !R::RECORDS
            && !needs_drop::<G::Position>()
            && !self.meter.budget.has_slow_nodes
            && !self.approaches.has_many_hits()
    }

    /// The work so far, in nodes.
    fn work(&self) -> i64 {
        let look_ups = WORK_OF_A_LOOK_UP * self.approaches.look_ups;
        let ranking = WORK_OF_RANKING_A_MOVE * self.ranking.ranked_moves;
        (self.meter.stats.nodes + look_ups + ranking) as i64
    }
}
