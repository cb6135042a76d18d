//! The *plain search*, for small subtrees: null-window alpha-beta with no transposition table and no learned move
//! ordering.
//!
//! The plain search uses `Game::bounds` and `Game::candidates` just as the default search in `tuned` does, so the two
//! searches give the same answers. The `approach` module decides which positions get the plain search.

use super::searcher::Searcher;
use crate::game::{Game, INFINITY, Score};
use crate::halt::Halt;

/// The node budget of one plain search. A subtree counts as *small* if the search finishes within about this budget.
pub(super) const MAX_NODES: u64 = 128;

impl<G: Game, R> Searcher<'_, '_, G, R> {
    /// Decides whether the value of `position` is at least `target`. Returns `None` if the subtree is too large to
    /// search within about `MAX_NODES` nodes.
    ///
    /// A result at or above `target` is a lower bound on the value, and a result below it is an upper bound. The caller
    /// has already counted `position` as a node.
    #[inline]
    pub(super) fn search_if_small(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Option<Score>, Halt> {
        let last_node = self.meter.stats.nodes + MAX_NODES;
        match self.search_plainly(position, target, ply, last_node) {
            Err(Halt::NotSmall) => Ok(None),
            result => result.map(Some),
        }
    }

    /// Runs a null-window search, but gives up with `Halt::NotSmall` once the node count reaches `last_node`.
    ///
    /// For speed, this function calls `Game::outcome` and `Game::bounds` directly, instead of through `tuned::probe`.
    /// In many games, `Game::outcome` and `Game::moves` both compute the legal moves, and the compiler can optimise
    /// away the second computation. But `probe` merges the results of `outcome` and `bounds` into one `Option`, which
    /// prevents that optimisation.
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

    /// Runs the alpha-beta loop. As soon as a move reaches `target`, returns a lower bound on the value. If no move
    /// reaches `target`, returns an upper bound.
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
