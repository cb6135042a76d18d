//! Keeps the cheap proofs of a long search out of the table.
//!
//! Most proofs take only a few nodes, which is less than a trip to a table that has outgrown the
//! processor's cache. They are also wanted again soon or never. So each thread holds its latest ones
//! in a small array, and passes on only the others. Losing a proof costs time, never correctness.

use std::hash::Hash;

use super::hash::scaled;
use super::memory::filled;
use super::store::Entry;
use crate::game::Bounds;
use crate::halt::Halt;
use crate::heap::heap_bytes;

/// A proof of fewer than 2 to this power of nodes is cheap.
const CHEAP_WORK: u8 = 3;
/// Few enough to stay in the cache.
const MOST_SLOTS: usize = 8192;

/// One thread's latest cheap proofs.
pub(crate) struct RecentProofs<K> {
    /// A hash picks one slot, and the newest proof takes it.
    slots: Vec<Option<(K, Bounds)>>,
    max_bytes: usize,
    /// The slots are made once as many proofs have passed, so a short search pays nothing for them.
    passed: usize,
}

impl<K: Eq + Hash> RecentProofs<K> {
    /// With no bytes to use, it passes everything on.
    #[inline]
    pub fn new(max_bytes: usize) -> Self {
        Self { slots: Vec::new(), max_bytes, passed: 0 }
    }

    /// How many slots there is room for, if each key owns so many bytes on the heap.
    #[inline]
    fn size(&self, heap_each: usize) -> usize {
        MOST_SLOTS.min(self.max_bytes / (size_of::<Option<(K, Bounds)>>() + heap_each))
    }

    /// The latest proof under this key, if it is held.
    #[inline]
    pub fn get(&self, hash: u64, key: &K) -> Option<Bounds> {
        let (held, bounds) = self.slots.get(scaled(hash, self.slots.len()))?.as_ref()?;
        (held == key).then_some(*bounds)
    }

    /// Takes out an older proof under the same key, which would hide the new one, and returns both together.
    #[inline]
    pub fn with_older(&mut self, hash: u64, entry: &Entry<K>) -> Result<Bounds, Halt> {
        let index = scaled(hash, self.slots.len());
        let older =
            self.slots.get_mut(index).and_then(|slot| slot.take_if(|(key, _)| *key == entry.key));
        older.map_or(Ok(entry.known), |(_, older)| older.intersect(entry.known).consistent())
    }

    /// Holds a cheap proof. Any other is given back, for the table.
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
