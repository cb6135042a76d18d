//! Keeps the cheap proofs of a long search out of the table.
//!
//! Most proofs take only a few nodes, which is less than a trip to a table that has outgrown the
//! processor's cache. They are also wanted again soon or never. So each thread holds its latest ones
//! in a small array, and passes on only the others. Losing a proof costs time, never correctness.

use super::buckets::{bucket_of, filled};
use super::store::{Entry, ProofStore};
use crate::game::Bounds;
use crate::halt::Halt;

/// A proof of fewer than 2 to this power of nodes is cheap.
const CHEAP_WORK: u8 = 3;
/// Few enough to stay in the cache.
const MOST_SLOTS: usize = 8192;

/// The part of a solver's memory cap that is set aside for its threads' recent proofs.
pub(crate) fn recent_share(memory: usize) -> usize {
    memory / 32
}

/// One search's way to its table.
pub(crate) struct RecentProofs<'a, K, T> {
    table: &'a mut T,
    /// A hash picks one slot, and the newest proof takes it.
    slots: Vec<Option<Entry<K>>>,
    size: usize,
    /// The slots are made once as many proofs have passed, so a short search pays nothing for them.
    passed: usize,
}

impl<'a, K, T> RecentProofs<'a, K, T> {
    /// With no bytes to use, it passes everything on.
    #[inline]
    pub fn new(table: &'a mut T, max_bytes: usize) -> Self {
        let size = MOST_SLOTS.min(max_bytes / size_of::<Option<Entry<K>>>());
        Self { table, slots: Vec::new(), size, passed: 0 }
    }
}

impl<K: Eq, T: ProofStore<K>> ProofStore<K> for RecentProofs<'_, K, T> {
    const SHARED: bool = T::SHARED;

    #[inline]
    fn get(&self, hash: u64, key: &K) -> Bounds {
        match self.slots.get(bucket_of(hash, self.slots.len())) {
            Some(Some(entry)) if entry.key == *key => entry.bounds,
            _ => self.table.get(hash, key),
        }
    }

    #[inline]
    fn put(&mut self, hash: u64, mut entry: Entry<K>) -> Result<(), Halt> {
        let index = bucket_of(hash, self.slots.len());
        if let Some(slot) = self.slots.get_mut(index) {
            // An older proof that stayed here would hide the new one.
            if let Some(older) = slot.take_if(|older| older.key == entry.key) {
                entry.merge(&older)?;
            }
            if entry.work.get() <= CHEAP_WORK {
                *slot = Some(entry);
                return Ok(());
            }
        } else {
            self.passed += 1;
            if self.passed == self.size {
                self.slots = filled(self.size, || None)?;
            }
        }
        self.table.put(hash, entry)
    }

    fn set_busy(&self, hash: u64, busy: bool) {
        self.table.set_busy(hash, busy);
    }

    fn is_busy(&self, hash: u64) -> bool {
        self.table.is_busy(hash)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::hash::hash_of;
    use crate::table::local::Table;
    use crate::table::local::tests::{get, put};

    const ONE_SLOT: usize = size_of::<Option<Entry<u64>>>();

    #[test]
    fn only_the_cheap_proofs_of_a_long_search_stay_out_of_the_table() {
        for (bytes, kept) in [(ONE_SLOT, [true, false, false, true]), (ONE_SLOT - 1, [true; 4])] {
            let mut table = Table::new(1 << 20);
            let mut recent = RecentProofs::new(&mut table, bytes);
            for (key, nodes) in [(0u64, 1), (1, 1), (2, 1), (3, 100)] {
                put(&mut recent, key, Bounds::exact(7), nodes);
                assert_eq!(get(&recent, key), Bounds::exact(7));
            }
            assert_eq!([0, 1, 2, 3].map(|key| get(&table, key) != Bounds::ANY), kept);
        }
    }

    #[test]
    fn a_cheap_proof_hides_neither_a_later_one_nor_another_key() {
        let mut table = Table::new(1 << 20);
        let mut recent = RecentProofs::new(&mut table, ONE_SLOT);
        put(&mut recent, 0u64, Bounds::exact(0), 1);
        put(&mut recent, 1, Bounds::at_least(2), 1);
        assert_eq!(recent.get(hash_of(&1u64), &9), Bounds::ANY);
        put(&mut recent, 1, Bounds::at_most(4), 100);
        assert_eq!(get(&recent, 1), Bounds::new(2, 4));
    }
}
