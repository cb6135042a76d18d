//! A small cache in front of the transposition table. The cache holds results that were cheap to prove, so that they
//! need not be stored in the transposition table.
//!
//! A *proof* here means the bounds that a search proved for one position. Most proofs take only a few nodes. Searching
//! those nodes again is faster than one access to a transposition table that has outgrown the processor's cache. Cheap
//! proofs also tend to be needed again either soon or never.
//!
//! So each thread keeps its latest cheap proofs in a small array, and stores only the expensive proofs in the
//! transposition table. Losing a proof costs time, but never makes an answer wrong.

use std::hash::Hash;

use super::hash::scaled;
use super::memory::filled;
use super::store::Entry;
use crate::game::Bounds;
use crate::halt::Halt;
use crate::heap::heap_bytes;

/// A proof is cheap if it took fewer than `2^CHEAP_WORK` nodes.
const CHEAP_WORK: u8 = 3;
/// The maximum number of slots in `RecentProofs`, chosen so that the slots stay in the processor's cache.
const MAX_SLOTS: usize = 8192;

/// One thread's latest cheap proofs.
pub(crate) struct RecentProofs<K> {
    /// A direct-mapped cache: the hash selects one slot, and a new proof replaces whatever is there.
    slots: Vec<Option<(K, Bounds)>>,
    max_bytes: usize,
    /// The number of proofs that went to the transposition table because `slots` was not allocated yet.
    ///
    /// `slots` is allocated when this count reaches the planned number of slots. This way, a short search does not
    /// spend time on the allocation.
    passed: usize,
}

impl<K: Eq + Hash> RecentProofs<K> {
    /// Creates an empty cache. If `max_bytes` is too small for one slot, every proof is passed on to the transposition
    /// table.
    #[inline]
    pub fn new(max_bytes: usize) -> Self {
        Self { slots: Vec::new(), max_bytes, passed: 0 }
    }

    /// Returns the number of slots to allocate, if each key owns `heap_each` bytes on the heap.
    #[inline]
    fn size(&self, heap_each: usize) -> usize {
        MAX_SLOTS.min(self.max_bytes / (size_of::<Option<(K, Bounds)>>() + heap_each))
    }

    /// Returns the cached bounds for `key`, if there are any.
    #[inline]
    pub fn get(&self, hash: u64, key: &K) -> Option<Bounds> {
        let (held, bounds) = self.slots.get(scaled(hash, self.slots.len()))?.as_ref()?;
        (held == key).then_some(*bounds)
    }

    /// Removes any cached bounds for the key of `entry`. Returns the intersection of the removed bounds and the bounds
    /// in `entry`.
    ///
    /// The old bounds must be removed because look-ups try this cache first. If the old bounds stayed here, they would
    /// hide newer bounds in the transposition table.
    #[inline]
    pub fn with_older(&mut self, hash: u64, entry: &Entry<K>) -> Result<Bounds, Halt> {
        let index = scaled(hash, self.slots.len());
        let older =
            self.slots.get_mut(index).and_then(|slot| slot.take_if(|(key, _)| *key == entry.key));
        older.map_or(Ok(entry.known), |(_, older)| older.intersect(entry.known).consistent())
    }

    /// Caches `entry` if its proof took only a few nodes. If `entry` is not cached, returns it, for the caller to store
    /// in the transposition table.
    #[inline]
    pub fn offer(&mut self, hash: u64, entry: Entry<K>) -> Result<Option<Entry<K>>, Halt> {
        let both = self.with_older(hash, &entry)?;
        let index = scaled(hash, self.slots.len());
        if let Some(slot) = self.slots.get_mut(index) {
            if entry.work.get() <= CHEAP_WORK {
                *slot = Some((entry.key, both));
                return Ok(None);
            }
        } else {
            self.passed += 1;
            if self.passed == self.size(0) {
                self.slots = filled(self.size(heap_bytes(&entry.key)), || None)?;
            }
        }
        Ok(Some(entry))
    }
}
