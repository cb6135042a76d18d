//! The bookkeeping that the default search (see `tuned`) does before, during and after its loop over one position's
//! moves.
//!
//! One such loop is a *visit*. It decides whether the position's value is at least a *target*. A *good move* is one
//! that reaches the target, and so causes a cut-off.

use super::searcher::Searcher;
use crate::game::{Bounds, Game, Moves, Score, Step};
use crate::halt::Halt;
use crate::transposition::Entry;
use crate::tree::Listener;

/// The source of a position's move ordering.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MoveOrder {
    /// The order in which `Game::candidates` returned the moves.
    Given,
    /// An order that the search has learned, because the game provides none. See `ranking`.
    Learned,
}

/// The parameters of one search of a position's moves, and the node counts when that search began.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub target: Score,
    pub ply: usize,
    /// The number of moves to try.
    pub candidates: usize,
    pub order: MoveOrder,
    /// The player to move, 0 or 1. Each player has separate history-heuristic scores.
    pub player: usize,
    /// The total node count when the visit began.
    pub first_node: u64,
    /// The value of `Ranking::ordering_nodes`, which counts the nodes spent on move ordering, when the visit began.
    pub first_ordering_node: u64,
}

impl<G: Game, R: Listener<G>> Searcher<'_, '_, G, R> {
    #[inline(always)]
    pub(super) fn start_visit(&self, moves: &Moves<G::Move>, target: Score, ply: usize) -> Visit {
        Visit {
            target,
            ply,
            candidates: moves.len(),
            order: if moves.is_unranked() { MoveOrder::Learned } else { MoveOrder::Given },
            player: self.player,
            first_node: self.meter.stats.nodes,
            first_ordering_node: self.ranking.ordering_nodes,
        }
    }

    #[inline(always)]
    pub(super) fn order_moves(
        &mut self,
        position: &G::Position,
        moves: &mut Moves<G::Move>,
        visit: Visit,
    ) -> Result<(), Halt> {
        match visit.order {
            MoveOrder::Given => Ok(()),
            MoveOrder::Learned => self.rank(position, moves, visit.target, visit.ply),
        }
    }

    /// Prepares for the search to recurse into `mv`. This notifies the listener (which may be recording the game tree),
    /// adds `mv` to the current line of play, and updates the player to move.
    #[inline(always)]
    pub(super) fn descend(&mut self, mv: G::Move, step: &Step<G::Position>, visit: Visit) {
        self.listener.play(mv, step);
        self.extend_line(mv, visit.ply);
        self.player = visit.player ^ usize::from(!step.again);
        if visit.order == MoveOrder::Learned {
            self.ranking.last_good_move = None;
        }
    }

    /// Reorders the untried moves after a move has failed to reach the target. Does this only for `MoveOrder::Learned`.
    ///
    /// `tried` is the number of moves tried so far. Suppose that the opponent has just refuted move A with move B. If B
    /// is among the untried moves, it may be brought to the front.
    #[inline(always)]
    pub(super) fn reorder_after_failure(
        &self,
        moves: &mut Moves<G::Move>,
        tried: usize,
        visit: Visit,
    ) {
        if visit.order == MoveOrder::Learned {
            self.ranking.promote_refutation(&mut moves[tried..]);
        }
    }

    /// Stores `bound`, the result of searching `position`, in the transposition table. Also offers it to the reporter,
    /// which saves expensive results so that a later run can resume. If the move ordering is a learned one, updates
    /// that ordering with the result.
    #[inline(always)]
    pub(super) fn store(
        &mut self,
        position: &G::Position,
        (hash, key): (u64, G::Key),
        (bound, good_move): (Score, Option<G::Move>),
        visit: Visit,
    ) -> Result<(), Halt> {
        let Visit { target, ply, player, .. } = visit;
        let nodes = self.meter.stats.nodes - visit.first_node;
        let entry = Entry::new(key, Bounds::proved_by(bound, target - 1, target), nodes);
        self.report(position, entry.known, None, nodes, ply);
        if visit.order == MoveOrder::Given {
            return self.table.put(hash, entry);
        }

        let nodes = nodes - (self.ranking.ordering_nodes - visit.first_ordering_node);
        self.ranking.learn((player, ply), bound, good_move, nodes);
        // Use `keep`, which always stores the result in the main table. `put` might store a result that took few nodes
        // only in a small cache. But a learned ordering plays every move and looks up each resulting position. So even
        // such a result was expensive, and is likely to be looked up again.
        self.table.keep(hash, entry)?;
        // Occasionally solve the position again with each of two move orderings, to see which is faster.
        if !R::RECORDS && self.ranking.wants_trial(nodes, self.meter.stats.nodes) {
            self.player = player;
            self.run_trial(position, target, ply, nodes)?;
        }
        Ok(())
    }
}
