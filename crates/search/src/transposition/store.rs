//! What every table holds.

use std::num::NonZeroU8;

use crate::game::Bounds;

/// The bytes for each use of a solver's memory cap.
#[derive(Clone, Copy, Default)]
pub(crate) struct MemoryShares {
    pub proofs: usize,
    /// For all threads together.
    pub recent: usize,
    pub numbers: usize,
    /// For a question that has a table of its own while it is asked.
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
    /// The bit length of the node count that the proof took. A full bucket drops its cheapest.
    pub work: NonZeroU8,
}

impl<K, V> Entry<K, V> {
    #[inline]
    pub fn new(key: K, known: V, nodes: u64) -> Self {
        Self { key, known, work: NonZeroU8::MIN.saturating_add((nodes | 1).ilog2() as u8) }
    }
}

/// What one thread tells the others about a position. It only steers them, so a lost mark does no harm.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    Left,
    Busy,
    Settled,
}
