//! How the threads of a team keep out of each other's way in the tuned search. On one thread these steps do nothing.

use super::searcher::Searcher;
use super::visit::Visit;
use crate::game::Game;
use crate::transposition::{Mark, hash_of};

/// Within this many moves of the root, threads mark the positions that they are searching, so that each takes different
/// moves. Deeper down, the marks cost more than they save.
const SHARED_PLIES: usize = 12;

impl<G: Game, R> Searcher<'_, '_, G, R> {
    /// Marks the position with this `hash` as being searched by this thread, or as left again.
    #[inline(always)]
    pub(super) fn tell_other_threads(&self, hash: u64, mark: Mark, ply: usize) {
        if ply <= SHARED_PLIES {
            self.table.set_mark(hash, mark);
        }
    }

    /// Should the move to `next` be put off, because another thread is searching it? It is the last of those `tried`.
    ///
    /// Every thread searches the first move, since that most often settles the position. A move that was put off goes to the
    /// end of the list, and is not put off again.
    #[inline(always)]
    pub(super) fn is_left_to_another_thread(
        &self,
        next: &G::Position,
        tried: usize,
        visit: Visit,
    ) -> bool {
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
