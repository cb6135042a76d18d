//! Small types that all the transposition tables use.

use std::num::NonZeroU8;

use crate::game::Bounds;

/// The division of a solver's memory cap among its uses, in bytes.
#[derive(Clone, Copy, Default)]
pub(crate) struct MemoryShares {
    /// The share of the main transposition table.
    pub proofs: usize,
    /// The share of the caches of recent cheap proofs, for all threads together.
    pub recent: usize,
    /// The share of the table of proof and disproof numbers.
    pub numbers: usize,
    /// The share for auxiliary data, such as a Monte Carlo tree or the cache of the search for the quickest win.
    pub spare: usize,
}

impl MemoryShares {
    pub fn for_proofs(proofs: usize) -> Self {
        Self { proofs, ..Self::default() }
    }

    pub fn all(self) -> usize {
        self.proofs + self.recent + self.numbers + self.spare
    }
}

#[derive(Clone)]
pub(crate) struct Entry<K, V = Bounds> {
    pub key: K,
    pub known: V,
    /// The bit length of the number of nodes that the proof took. A full bucket replaces the entry with the least work.
    pub work: NonZeroU8,
}

impl<K, V> Entry<K, V> {
    #[inline]
    pub fn new(key: K, known: V, nodes: u64) -> Self {
        Self { key, known, work: NonZeroU8::MIN.saturating_add((nodes | 1).ilog2() as u8) }
    }
}

/// A note to other threads about the state of a position's search. Marks only guide the threads, so losing one is
/// harmless.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    /// A thread has stopped searching the position.
    Left,
    /// A thread is searching the position now.
    Busy,
    /// Proof-number search has answered its question about the position.
    Settled,
}
