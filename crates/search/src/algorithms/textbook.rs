//! Minimax, alpha-beta, and each with a memo, as a textbook gives them. They use no hints.
//!
//! All are in negamax form: a score is always for the player to move, so every node maximises. The
//! negation is in `Step::worth` and `Step::window`, since an extra turn has none.
//!
//! These count their work, keep a budget and report to a listener. `examples/textbook.rs` has the same
//! algorithms with nothing else in them, and a test that holds these to them.

use super::searcher::Searcher;
use crate::budget::Recursive;
use crate::game::{Bounds, Game, INFINITY, Score, non_empty, position_bytes};
use crate::halt::Halt;
use crate::transposition::{Entry, hash_of};
use crate::tree::{Listener, Source};

pub(crate) const FULL_WINDOW: (Score, Score) = (-INFINITY, INFINITY);

impl<G: Game, R: Listener<G>> Searcher<'_, '_, G, R> {
    /// The value: the best that any move is worth. With a memo, each value is worked out once.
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
    /// A result inside the window is the value. One at or below `alpha` is an upper bound on it, and
    /// one at or above `beta` a lower bound. With a memo it is stored as just that, and is used again
    /// only where it says enough.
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
            // The other player can already hold us to `beta` elsewhere, so play will not come here.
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

    /// The root is always searched: its best move is wanted, and the table holds no moves.
    fn recall(&self, position: &G::Position, ply: usize) -> Bounds {
        let key = self.game.key(position);
        if ply == 0 { Bounds::ANY } else { self.table.get(hash_of(&key), &key) }
    }

    fn remember(&mut self, position: &G::Position, proved: Bounds, since: u64) -> Result<(), Halt> {
        let key = self.game.key(position);
        self.table.keep(hash_of(&key), Entry::new(key, proved, self.meter.stats.nodes - since))
    }
}
