//! The plain search of a small subtree: alpha-beta with a null window, and no transposition table or learned move order.
//!
//! It uses the same bounds and tries the same candidates as the tuned search, so using it changes no answer. `approach`
//! decides where it is used.

use super::searcher::Searcher;
use crate::game::{Game, INFINITY, Score};
use crate::halt::Halt;

/// A subtree is small if the plain search finishes it in about this many nodes.
pub(super) const MOST_NODES: u64 = 128;

impl<G: Game, R> Searcher<'_, '_, G, R> {
    /// Does what `null_window` does, for a position that `probe` leaves open. Returns `None` if the subtree is not small.
    #[inline]
    pub(super) fn search_if_small(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Option<Score>, Halt> {
        let last_node = self.meter.stats.nodes + MOST_NODES;
        match self.search_plainly(position, target, ply, last_node) {
            Err(Halt::NotSmall) => Ok(None),
            result => result.map(Some),
        }
    }

    /// Does what `null_window` does, but gives up with `Halt::NotSmall` once the node count reaches `last_node`.
    ///
    /// This calls `outcome` and `bounds` directly instead of through `probe`. In many games `outcome` and `moves` both find
    /// the legal moves, and the compiler does that only once if no merged result comes between the two calls.
    #[inline(always)]
    fn search_plainly(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
        last_node: u64,
    ) -> Result<Score, Halt> {
        if let Some(outcome) = self.game.outcome(position) {
            return Ok(outcome);
        }
        if let Some(bound) = self.game.bounds(position).consistent()?.settles(target) {
            return Ok(bound);
        }
        if self.meter.stats.nodes >= last_node || self.meter.stack.is_low() {
            return Err(Halt::NotSmall);
        }
        if let Some(value) = self.given_value(position)? {
            return Ok(value);
        }
        let moves = self.game.candidates(position);
        if moves.is_empty() {
            return Err(Halt::NoMoves);
        }
        self.try_moves_plainly(position, &moves, target, ply, last_node)
    }

    /// The alpha-beta loop: tries the `moves` until one reaches the `target`, and returns the bound that this proves.
    fn try_moves_plainly(
        &mut self,
        position: &G::Position,
        moves: &[G::Move],
        target: Score,
        ply: usize,
        last_node: u64,
    ) -> Result<Score, Halt> {
        let mut best = -INFINITY;
        for &mv in moves {
            self.meter.visit(ply + 1)?;
            let step = self.game.play(position, mv);
            let reply =
                self.search_plainly(&step.position, step.target(target)?, ply + 1, last_node)?;
            best = best.max(step.checked_worth(reply)?);
            if best >= target {
                break;
            }
        }
        Ok(best)
    }
}
