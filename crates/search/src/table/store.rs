//! What every table holds, and what a search asks of one.

use std::num::NonZeroU8;

use crate::game::Bounds;
use crate::halt::Halt;

pub(crate) struct Entry<K> {
    pub key: K,
    pub bounds: Bounds,
    /// The bit length of the node count that the proof took. A full bucket drops its cheapest.
    pub work: NonZeroU8,
}

const _: () = assert!(size_of::<Option<Entry<u64>>>() <= 24);

impl<K> Entry<K> {
    #[inline]
    pub fn new(key: K, bounds: Bounds, nodes: u64) -> Self {
        Self { key, bounds, work: NonZeroU8::MIN.saturating_add((nodes | 1).ilog2() as u8) }
    }

    /// Adds another proof about the same key.
    #[inline]
    pub fn merge(&mut self, other: &Self) -> Result<(), Halt> {
        self.bounds = self.bounds.intersect(other.bounds).consistent()?;
        self.work = self.work.max(other.work);
        Ok(())
    }
}

/// Where a search keeps what it has proved.
pub(crate) trait ProofStore<K> {
    /// Do other threads search with the same memory?
    const SHARED: bool = false;

    fn get(&self, hash: u64, key: &K) -> Bounds;

    /// Adds a proof to what is known under its key.
    fn put(&mut self, hash: u64, entry: Entry<K>) -> Result<(), Halt>;

    /// Tells other threads whether this one is searching the position.
    fn set_busy(&self, _hash: u64, _busy: bool) {}

    fn is_busy(&self, _hash: u64) -> bool {
        false
    }
}
