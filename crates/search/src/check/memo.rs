//! The cache in which the checker stores the values that it computes by minimax. The cache compares whole positions, so
//! that it does not rely on `Game::key`, which is one of the methods being checked.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::game::Score;
use crate::transposition::heap_bytes;

/// The state of a position that the checker has visited.
#[derive(Clone, Copy)]
pub(super) enum Visit {
    /// The position is on the current line of play, so reaching it again means that there is a cycle.
    OnTheLine,
    /// The position has been solved. The fields are its value, and its Grundy value if the game is impartial.
    Valued(Score, u32),
}

/// A cache of visited positions. The implementation for `()` stores nothing, and is used if positions are not
/// `Eq + Hash`.
pub(super) trait Memo<P>: Default {
    fn recall(&self, _position: &P) -> Option<Visit> {
        None
    }

    /// Stores `visit` for the position, or removes the position from the cache if `visit` is `None`.
    ///
    /// Returns an estimate of the bytes that the checker needs for this position. The estimate includes the position's
    /// key and the copies of the position that the checker stores outside this cache.
    fn remember(&mut self, _position: &P, _visit: Option<Visit>) -> usize {
        0
    }

    /// Returns whether two positions are equal. Always returns false if positions cannot be compared.
    fn are_same(_one: &P, _other: &P) -> bool {
        false
    }
}

impl<P> Memo<P> for () {}

impl<P: Clone + Eq + Hash> Memo<P> for FxHashMap<P, Visit> {
    fn recall(&self, position: &P) -> Option<Visit> {
        self.get(position).copied()
    }

    fn remember(&mut self, position: &P, visit: Option<Visit>) -> usize {
        match visit {
            Some(visit) => self.insert(position.clone(), visit),
            None => self.remove(position),
        };
        // The outer factor of 3 is there because the checker stores three copies of the position. The inner factor of 3
        // allows for unused space: a hash map may be half empty, and holds both its old and its new array while it
        // grows.
        3 * (3 * size_of::<(P, Visit)>() + heap_bytes(position))
    }

    fn are_same(one: &P, other: &P) -> bool {
        one == other
    }
}
