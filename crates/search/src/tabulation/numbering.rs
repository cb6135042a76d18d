//! How a tabulation finds a position's place among its entries: by the game's index, or by the position's key.

use std::hash::Hash;

use super::by_key::ByKey;
use super::memory::FreeBytes;
use crate::game::Game;
use crate::halt::Halt;

pub(super) enum Numbering<K> {
    ByIndex(ByIndex<K>),
    ByKey(ByKey<K>),
}

/// A position's number is its [index](Game::index_of).
pub(super) struct ByIndex<K> {
    count: usize,
    /// A game may give no index for some positions. Their numbers follow on from the indices.
    others: ByKey<K>,
}

impl<K: Eq + Hash> Numbering<K> {
    pub fn by_key() -> Self {
        Self::ByKey(ByKey::new())
    }

    /// By the game's index if it has one, and otherwise by key.
    pub fn by_index_of<G: Game<Key = K>>(game: &G) -> Self {
        match game.index_count() {
            0 => Self::by_key(),
            count => Self::ByIndex(ByIndex { count, others: ByKey::new() }),
        }
    }

    /// The numbers below this are indices, which have an entry from the start.
    #[inline]
    pub fn index_count(&self) -> usize {
        match self {
            Self::ByIndex(by_index) => by_index.count,
            Self::ByKey(_) => 0,
        }
    }

    /// Is every position numbered by its index?
    pub fn is_all_by_index(&self) -> bool {
        matches!(self, Self::ByIndex(by_index) if by_index.others.is_empty())
    }

    /// The number of an unfinished position, if it has one.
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

    /// The same, but a position that has no number yet gets the number `next`.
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

    /// Takes back the number that was last given to a key.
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
