//! The bookkeeping of the tuned search around its loop over one position's moves.

use super::searcher::Searcher;
use crate::game::{Bounds, Game, Moves, Score, Step};
use crate::halt::Halt;
use crate::transposition::Entry;
use crate::tree::Listener;

/// Who decides the order in which a position's moves are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MoveOrder {
    /// The game does, in its `candidates`.
    Given,
    /// The search does, by what it has learned. See `ranking`.
    Learned,
}

/// One search of a position's moves, and how things stood when it began.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub target: Score,
    pub ply: usize,
    /// The number of moves to try.
    pub candidates: usize,
    pub order: MoveOrder,
    /// Whose history of good moves applies here.
    pub player: usize,
    /// The count of nodes when the visit began.
    pub first_node: u64,
    /// The same for the nodes that have gone into ordering moves, and not into the proof.
    pub first_node_aside: u64,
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
            first_node_aside: self.ranking.nodes_aside,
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

    /// Notes that the search goes on with `mv`.
    #[inline(always)]
    pub(super) fn descend(&mut self, mv: G::Move, step: &Step<G::Position>, visit: Visit) {
        self.listener.play(mv, step);
        self.extend_line(mv, visit.ply);
        self.player = visit.player ^ usize::from(!step.again);
        if visit.order == MoveOrder::Learned {
            self.ranking.last_good_move = None;
        }
    }

    /// Lets a learned order use the failure of the last move that was `tried`.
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

    /// Stores the bound that a visit has proved, reports it, and learns from the move that proved it.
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

        let nodes = nodes - (self.ranking.nodes_aside - visit.first_node_aside);
        self.ranking.learn((player, ply), bound, good_move, nodes);
        // Ranking plays every move and looks each result up in the table, so here even a small proof was costly and is
        // likely to be asked for again. `keep` stores it in the main table, however few nodes it took.
        self.table.keep(hash, entry)?;
        if !R::RECORDS && self.ranking.wants_trial(nodes, self.meter.stats.nodes) {
            self.player = player;
            self.hold_trial(position, target, ply, nodes)?;
        }
        Ok(())
    }
}
