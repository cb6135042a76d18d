//! Keeps the cheap proofs of a long search out of the table.
//!
//! Most proofs take only a few nodes, which is less than a trip to a table that has outgrown the
//! processor's cache. They are also wanted again soon or never. So each thread holds its latest ones
//! in a small array, and passes on only the others. Losing a proof costs time, never correctness.

use std::hash::Hash;

use super::hash::{heap_bytes, scaled};
use super::memory::filled;
use super::numbers::Numbers;
use super::store::{Entry, Mark, ProofStore};
use crate::game::Bounds;
use crate::halt::Halt;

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

impl<K> RecentProofs<K> {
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

    #[inline]
    pub fn before<'a, T>(&'a mut self, table: &'a mut T) -> Filtered<'a, K, T> {
        Filtered { recent: self, table }
    }
}

/// A table with a thread's recent proofs in front of it.
pub(crate) struct Filtered<'a, K, T> {
    recent: &'a mut RecentProofs<K>,
    table: &'a mut T,
}

impl<K: Eq, T> Filtered<'_, K, T> {
    /// Takes out an older proof under the same key, which would hide the new one, and returns both together.
    #[inline]
    fn with_older(&mut self, hash: u64, entry: &Entry<K>) -> Result<Bounds, Halt> {
        let index = scaled(hash, self.recent.slots.len());
        let slot = self.recent.slots.get_mut(index);
        let older = slot.and_then(|slot| slot.take_if(|(key, _)| *key == entry.key));
        older.map_or(Ok(entry.bounds), |(_, older)| older.intersect(entry.bounds).consistent())
    }
}

impl<K: Eq + Hash, T: ProofStore<K>> ProofStore<K> for Filtered<'_, K, T> {
    const SHARED: bool = T::SHARED;

    #[inline]
    fn get(&self, hash: u64, key: &K) -> Bounds {
        match self.recent.slots.get(scaled(hash, self.recent.slots.len())) {
            Some(Some((held, bounds))) if held == key => *bounds,
            _ => self.table.get(hash, key),
        }
    }

    #[inline]
    fn expect(&self, hash: u64) {
        self.table.expect(hash);
    }

    #[inline]
    fn put(&mut self, hash: u64, entry: Entry<K>) -> Result<(), Halt> {
        let both = self.with_older(hash, &entry)?;
        let recent = &mut *self.recent;
        let index = scaled(hash, recent.slots.len());
        if let Some(slot) = recent.slots.get_mut(index) {
            if entry.work.get() <= CHEAP_WORK {
                *slot = Some((entry.key, both));
                return Ok(());
            }
        } else {
            recent.passed += 1;
            if recent.passed == recent.size(0) {
                recent.slots = filled(recent.size(heap_bytes(&entry.key)), || None)?;
            }
        }
        self.table.put(hash, entry)
    }

    #[inline]
    fn keep(&mut self, hash: u64, entry: Entry<K>) -> Result<(), Halt> {
        self.with_older(hash, &entry)?;
        self.table.put(hash, entry)
    }

    #[inline]
    fn numbers(&self, question: u64) -> Option<Numbers> {
        self.table.numbers(question)
    }

    #[inline]
    fn put_numbers(&mut self, question: u64, numbers: Numbers) -> Result<(), Halt> {
        self.table.put_numbers(question, numbers)
    }

    fn reserve(&mut self, stack_bytes: usize) -> usize {
        self.table.reserve(stack_bytes)
    }

    fn set_mark(&self, hash: u64, mark: Mark) {
        self.table.set_mark(hash, mark);
    }

    fn has_mark(&self, hash: u64, mark: Mark) -> bool {
        self.table.has_mark(hash, mark)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::hash::hash_of;
    use crate::table::local::tests::{get, put, table};

    const ONE_SLOT: usize = size_of::<Option<(u64, Bounds)>>();

    #[test]
    fn only_the_cheap_proofs_of_a_long_search_stay_out_of_the_table() {
        for (bytes, kept) in [(ONE_SLOT, [true, false, false, true]), (ONE_SLOT - 1, [true; 4])] {
            let mut table = table(1 << 20);
            let mut recent = RecentProofs::new(bytes);
            let mut recent = recent.before(&mut table);
            for (key, nodes) in [(0u64, 1), (1, 1), (2, 1), (3, 100)] {
                put(&mut recent, key, Bounds::exact(7), nodes);
                assert_eq!(get(&recent, key), Bounds::exact(7));
            }
            assert_eq!([0, 1, 2, 3].map(|key| get(&table, key) != Bounds::ANY), kept);
        }
    }

    #[test]
    fn a_cheap_proof_hides_neither_a_later_one_nor_another_key() {
        let mut table = table(1 << 20);
        let mut recent = RecentProofs::new(ONE_SLOT);
        let mut recent = recent.before(&mut table);
        put(&mut recent, 0u64, Bounds::exact(0), 1);
        put(&mut recent, 1, Bounds::at_least(2), 1);
        assert_eq!(recent.get(hash_of(&1u64), &9), Bounds::ANY);
        put(&mut recent, 1, Bounds::at_most(4), 100);
        assert_eq!(get(&recent, 1).upper(), Some(4));
    }
}
