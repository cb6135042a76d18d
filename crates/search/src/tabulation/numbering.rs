//! Maps each position to a *number*, which says where the position's result is stored in a `Tabulation`'s arrays.
//!
//! The number is either the index that `Game::index_of` returns, or a number assigned through a hash table of keys.

use std::hash::Hash;

use super::by_key::ByKey;
use super::memory::FreeBytes;
use crate::game::Game;
use crate::halt::Halt;

pub(super) enum Numbering<K> {
    ByIndex(ByIndex<K>),
    ByKey(ByKey<K>),
}

/// A numbering in which a position's number is its [index](Game::index_of).
pub(super) struct ByIndex<K> {
    count: usize,
    /// The positions for which `index_of` returns `None`. They are numbered by key, starting at `count`.
    others: ByKey<K>,
}

impl<K: Eq + Hash> Numbering<K> {
    pub fn by_key() -> Self {
        Self::ByKey(ByKey::new())
    }

    /// Creates a numbering by `Game::index_of` if the game provides indices, and a numbering by key otherwise.
    pub fn by_index_of<G: Game<Key = K>>(game: &G) -> Self {
        match game.index_count() {
            0 => Self::by_key(),
            count => Self::ByIndex(ByIndex { count, others: ByKey::new() }),
        }
    }

    /// Returns how many numbers are reserved for the game's indices. A tabulation allocates array elements for all of
    /// these numbers in advance.
    #[inline]
    pub fn index_count(&self) -> usize {
        match self {
            Self::ByIndex(by_index) => by_index.count,
            Self::ByKey(_) => 0,
        }
    }

    /// Returns whether every position so far is numbered by its index, and none by its key.
    pub fn is_all_by_index(&self) -> bool {
        matches!(self, Self::ByIndex(by_index) if by_index.others.is_empty())
    }

    /// Returns the number of an unfinished position, if it has one.
    #[inline]
    pub fn find<G: Game<Key = K>>(&self, game: &G, position: &G::Position) -> Option<usize> {
        match self {
            Self::ByIndex(ByIndex { count, others }) => match game.index_of(position) {
                Some(index) => (index < *count).then_some(index),
                None => others.find(&game.key(position)),
            },
            Self::ByKey(by_key) => by_key.find(&game.key(position)),
        }
    }

    /// Returns the number of an unfinished position. A position that has no number yet is assigned the number `next`.
    #[inline(always)]
    pub fn find_or_add<G: Game<Key = K>>(
        &mut self,
        game: &G,
        position: &G::Position,
        next: usize,
        free: &mut FreeBytes,
    ) -> Result<u32, Halt> {
        let by_key = match self {
            Self::ByIndex(ByIndex { count, others }) => match game.index_of(position) {
                Some(index) if index < *count => return Ok(index as u32),
                Some(_) => return Err(Halt::BadIndex),
                None => others,
            },
            Self::ByKey(by_key) => by_key,
        };
        by_key.find_or_add(game.key(position), next as u32, free)
    }

    /// Removes the most recently added key, so that its number can be assigned again.
    pub fn remove_last(&mut self) {
        let (Self::ByIndex(ByIndex { others: by_key, .. }) | Self::ByKey(by_key)) = self;
        by_key.remove_last();
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::ByIndex(by_index) => by_index.others.bytes(),
            Self::ByKey(by_key) => by_key.bytes(),
        }
    }
}
