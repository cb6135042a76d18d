//! Textbook minimax and alpha-beta, each with or without a *memo* (a transposition table). These algorithms use only
//! the game's rules. They ignore the optional methods of `Game` that speed up a search.
//!
//! Both algorithms are in negamax form: a score is always for the player to move, so every node maximises. You will not
//! see the usual minus sign here, because a score must not be negated after a move that earns another turn.
//! `Step::checked_worth` and `Step::window` do the negation when the other player moves next.
//!
//! The versions here also count nodes, obey a budget, and report each step to a listener that can record the tree.
//! `examples/textbook.rs` has the same algorithms without that bookkeeping, and a test checks that the two agree.

use super::searcher::Searcher;
use crate::budget::Recursive;
use crate::game::{Bounds, Game, INFINITY, Score, non_empty, position_bytes};
use crate::halt::Halt;
use crate::transposition::{Entry, hash_of};
use crate::tree::{Listener, Source};

pub(crate) const FULL_WINDOW: (Score, Score) = (-INFINITY, INFINITY);

impl<G: Game, R: Listener<G>> Searcher<'_, '_, G, R> {
    /// Returns the exact value, which is the value of the best move. If `has_memo` is true, values are stored in the
    /// transposition table and reused.
    pub fn minimax(
        &mut self,
        position: &G::Position,
        has_memo: bool,
        ply: usize,
    ) -> Result<Score, Halt> {
        if self.meter.stack.is_low() {
            return self.deeper(|this| this.minimax(position, has_memo, ply))?;
        }
        self.enter(position, FULL_WINDOW, ply)?;
        if let Some(outcome) = self.game.outcome(position) {
            return self.leave(outcome, Source::Outcome);
        }
        if has_memo {
            let known = self.recall(position, ply);
            if let Some(value) = known.value() {
                return self.leave(value, Source::Table);
            }
            self.meter.revisits.note(known != Bounds::ANY);
        }

        let first_node = self.meter.stats.nodes;
        let mut best = -INFINITY;
        let moves = non_empty(self.game.moves(position))?;
        let bytes = position_bytes(self.game, position) + moves.heap_bytes();
        for (index, &mv) in moves.iter().enumerate() {
            self.meter.note_moves(ply, index, moves.len());
            let step = self.game.play(position, mv);
            self.listener.play(mv, &step);
            let next =
                self.holding(bytes, |this| this.minimax(&step.position, has_memo, ply + 1))?;
            let score = step.checked_worth(next)?;
            if score > best {
                best = score;
                self.improve(mv, score, ply);
            }
        }

        if has_memo {
            self.remember(position, Bounds::exact(best), first_node)?;
        }
        self.leave(best, Source::Search)
    }

    /// Searches within the open window `(alpha, beta)`.
    ///
    /// A result inside the window is the exact value. A result at or below `alpha` is an upper bound on the value, and
    /// a result at or above `beta` is a lower bound.
    ///
    /// If `has_memo` is true, the result is stored in the transposition table as an exact value, an upper bound or a
    /// lower bound. A later search reuses the entry only if the entry is exact, or shows that the value is outside the
    /// later search's window.
    pub fn alpha_beta(
        &mut self,
        position: &G::Position,
        (alpha, beta): (Score, Score),
        has_memo: bool,
        ply: usize,
    ) -> Result<Score, Halt> {
        if self.meter.stack.is_low() {
            return self.deeper(|this| this.alpha_beta(position, (alpha, beta), has_memo, ply))?;
        }
        self.enter(position, (alpha, beta), ply)?;
        if let Some(outcome) = self.game.outcome(position) {
            return self.leave(outcome, Source::Outcome);
        }
        if has_memo {
            let Bounds { lower, upper } = self.recall(position, ply);
            if lower == upper || lower >= beta {
                return self.leave(lower, Source::Table);
            }
            if upper <= alpha {
                return self.leave(upper, Source::Table);
            }
        }

        let first_node = self.meter.stats.nodes;
        let mut best = -INFINITY;
        let moves = non_empty(self.game.moves(position))?;
        let bytes = position_bytes(self.game, position) + moves.heap_bytes();
        for (index, &mv) in moves.iter().enumerate() {
            self.meter.note_moves(ply, index, moves.len());
            let step = self.game.play(position, mv);
            self.listener.play(mv, &step);
            let window = step.window(alpha.max(best), beta)?;
            let next = self.holding(bytes, |this| {
                this.alpha_beta(&step.position, window, has_memo, ply + 1)
            })?;
            let score = step.checked_worth(next)?;
            if score > alpha.max(best) {
                self.improve(mv, score, ply);
            }
            best = best.max(score);
            // Cut-off: earlier in the game, the opponent could choose another move that limits this player to `beta`.
            // So the opponent has no reason to allow this position, and the position's remaining moves do not matter.
            if best >= beta {
                self.cut_off(moves.len() - index - 1);
                break;
            }
        }

        if has_memo {
            self.remember(position, Bounds::proved_by(best, alpha, beta), first_node)?;
        }
        self.leave(best, Source::Search)
    }

    /// Returns the bounds that the transposition table has for `position`. At the root, returns `Bounds::ANY` to force
    /// a search, because the best move is needed there and the table stores no moves.
    fn recall(&self, position: &G::Position, ply: usize) -> Bounds {
        let key = self.game.key(position);
        if ply == 0 { Bounds::ANY } else { self.table.get(hash_of(&key), &key) }
    }

    /// Stores `proved` in the transposition table. `since` is the node count when the search of `position` began.
    fn remember(&mut self, position: &G::Position, proved: Bounds, since: u64) -> Result<(), Halt> {
        let key = self.game.key(position);
        self.table.keep(hash_of(&key), Entry::new(key, proved, self.meter.stats.nodes - since))
    }
}
