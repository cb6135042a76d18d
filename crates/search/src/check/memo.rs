//! Where plain minimax keeps the values of whole positions.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::game::Score;
use crate::transposition::heap_bytes;

/// What is known of a position that has been met.
#[derive(Clone, Copy)]
pub(super) enum Visit {
    /// The position is on the current line of play.
    OnTheLine,
    /// The position's value, and its Grundy value if the game is impartial.
    Valued(Score, u32),
}

/// A store of visited positions. `()` is the memo that keeps nothing, which suits positions that cannot be compared.
pub(super) trait Memo<P>: Default {
    fn recall(&self, _position: &P) -> Option<Visit> {
        None
    }

    /// Stores the visit, or forgets the position if given `None`. Returns an estimate of the bytes that the position
    /// takes, counting the key and the copies that the checker keeps beside it.
    fn remember(&mut self, _position: &P, _visit: Option<Visit>) -> usize {
        0
    }

    /// Are these known to be the same position?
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
        // There are three copies, in maps that may be half empty and that are held twice while they grow.
        3 * (3 * size_of::<(P, Visit)>() + heap_bytes(position))
    }

    fn are_same(one: &P, other: &P) -> bool {
        one == other
    }
}
