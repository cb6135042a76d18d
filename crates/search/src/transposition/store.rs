//! Small types that all the transposition tables use.

use std::num::NonZeroU8;

use crate::game::Bounds;

/// The division of a solver's memory cap among its uses, in bytes.
#[derive(Clone, Copy, Default)]
pub(crate) struct MemoryShares {
    /// The memory for the main transposition table.
    pub proofs: usize,
    /// The memory for the small caches in front of that table (`RecentProofs`), for all threads together.
    pub recent: usize,
    /// The memory for the table of proof and disproof numbers, which proof-number search uses.
    pub numbers: usize,
    /// The memory for auxiliary data. Examples are a Monte Carlo search tree, and the table that is used to find the
    /// quickest win.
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
    /// How costly the result was to prove: `floor(log2(nodes)) + 1`, if the search took `nodes` nodes. When a bucket of
    /// the table is full, the entry with the smallest `work` is replaced.
    pub work: NonZeroU8,
}

impl<K, V> Entry<K, V> {
    #[inline]
    pub fn new(key: K, known: V, nodes: u64) -> Self {
        Self { key, known, work: NonZeroU8::MIN.saturating_add((nodes | 1).ilog2() as u8) }
    }
}

/// A note that tells other threads whether a position is being searched. Marks only help the threads to divide the
/// work, so losing a mark cannot make a result wrong.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    /// A thread has stopped searching the position.
    Left,
    /// A thread is searching the position now.
    Busy,
    /// Proof-number search has determined whether the position's value reaches the target.
    Settled,
}
