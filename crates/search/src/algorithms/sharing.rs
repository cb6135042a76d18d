//! Keeps the threads of a parallel alpha-beta search (see `tuned`) from searching the same moves. The technique is
//! known as ABDADA.
//!
//! Each thread marks the positions that it is searching as busy, and postpones any move that leads to a busy position.
//! With only one thread, these methods do nothing.

use super::searcher::Searcher;
use super::visit::Visit;
use crate::game::Game;
use crate::transposition::{Mark, hash_of};

/// The deepest ply at which threads mark positions as busy. At deeper plies, setting and reading the marks takes more
/// time than it saves.
const SHARED_PLIES: usize = 12;

impl<G: Game, R> Searcher<'_, '_, G, R> {
    /// Tells the other threads that this thread has started or stopped searching the position with this `hash`.
    #[inline(always)]
    pub(super) fn tell_other_threads(&self, hash: u64, mark: Mark, ply: usize) {
        if ply <= SHARED_PLIES {
            self.table.set_mark(hash, mark);
        }
    }

    /// Returns whether to postpone the move to `next`, because another thread is searching that position. `tried` is
    /// the number of moves tried so far, including this one.
    ///
    /// The first move is never postponed, because it is the most likely to cause a cut-off. A postponed move goes to
    /// the end of the list, and is not postponed again.
    #[inline(always)]
    pub(super) fn should_postpone(&self, next: &G::Position, tried: usize, visit: Visit) -> bool {
        self.table.is_shared()
            && (2..=visit.candidates).contains(&tried)
            && self.is_busy(next, visit.ply + 1)
    }

    fn is_busy(&self, position: &G::Position, ply: usize) -> bool {
        ply <= SHARED_PLIES
            && self.game.outcome(position).is_none()
            && self.table.has_mark(hash_of(&self.game.key(position)), Mark::Busy)
    }
}
