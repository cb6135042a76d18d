//! Where plain minimax keeps the values of whole positions.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::game::Score;
use crate::table::heap_bytes;

/// What is known of a position that has been met.
#[derive(Clone, Copy)]
pub(super) enum Visit {
    /// It is on the current line of play.
    OnTheLine,
    /// Its value; and if the game is impartial, its Grundy value.
    Valued(Score, u32),
}

/// `()` keeps nothing, which suits positions that cannot be compared.
pub(super) trait Memo<P>: Default {
    fn recall(&self, _position: &P) -> Option<Visit> {
        None
    }

    /// Returns about how many bytes that takes, with the key that is kept beside it. `None` forgets the position.
    fn remember(&mut self, _position: &P, _met: Option<Visit>) -> usize {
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

    fn remember(&mut self, position: &P, met: Option<Visit>) -> usize {
        match met {
            Some(met) => self.insert(position.clone(), met),
            None => self.remove(position),
        };
        // There are three copies, in maps that may be half empty and that are held twice while they grow.
        3 * (3 * size_of::<(P, Visit)>() + heap_bytes(position))
    }

    fn are_same(one: &P, other: &P) -> bool {
        one == other
    }
}
