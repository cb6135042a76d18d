//! The transposition table for one thread. `bucket` has the layout.

use std::hash::Hash;

use crate::Bounds;
use crate::bucket::{
    CROWDED, Entry, SLOTS, bucket_of, filled, matching, next_size, tagged, vacancy,
};
use crate::error::Halt;
use crate::hash::hash_of;
use crate::prefetch::prefetch;

/// Where a search keeps what it has proved.
pub(crate) trait Memory<K> {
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

pub(crate) struct Table<K> {
    tags: Vec<u64>,
    slots: Vec<[Option<Entry<K>>; SLOTS]>,
    len: usize,
    /// The cap, in buckets. It covers the old and the new arrays together while the table grows.
    max_buckets: usize,
}

impl<K: Eq + Hash> Table<K> {
    const BUCKET_BYTES: usize = size_of::<u64>() + SLOTS * size_of::<Option<Entry<K>>>();

    /// Allocates nothing until the first entry.
    pub fn new(max_bytes: usize) -> Self {
        let max_buckets = max_bytes / Self::BUCKET_BYTES;
        Self { tags: Vec::new(), slots: Vec::new(), len: 0, max_buckets }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.max_buckets * Self::BUCKET_BYTES);
    }

    pub fn bytes(&self) -> usize {
        self.tags.len() * Self::BUCKET_BYTES
    }

    #[inline]
    fn find(&self, hash: u64, key: &K) -> Option<(usize, usize)> {
        let bucket = bucket_of(hash, self.tags.len());
        let slots = self.slots.get(bucket)?;
        prefetch(slots);
        let holds_key = |&slot: &usize| slots[slot].as_ref().is_some_and(|e| e.key == *key);
        Some((bucket, matching(self.tags[bucket], hash).find(holds_key)?))
    }

    #[inline]
    fn insert(&mut self, hash: u64, entry: Entry<K>) {
        let bucket = bucket_of(hash, self.tags.len());
        let Some(tags) = self.tags.get_mut(bucket) else { return };
        let slots = &mut self.slots[bucket];
        let (slot, was_free) = vacancy(*tags, |slot| slots[slot].as_ref().map(|entry| entry.work));
        *tags = tagged(*tags, slot, hash);
        slots[slot] = Some(entry);
        self.len += usize::from(was_free);
    }

    #[inline(never)]
    fn grow(&mut self, buckets: usize) -> Result<(), Halt> {
        let tags = filled(buckets, || 0)?;
        let slots = filled(buckets, || [const { None }; SLOTS])?;
        let old = std::mem::replace(self, Self { tags, slots, len: 0, ..*self });
        for entry in old.slots.into_iter().flatten().flatten() {
            self.insert(hash_of(&entry.key), entry);
        }
        Ok(())
    }
}

impl<K: Eq + Hash> Memory<K> for Table<K> {
    #[inline]
    fn get(&self, hash: u64, key: &K) -> Bounds {
        self.find(hash, key)
            .and_then(|(bucket, slot)| self.slots[bucket][slot].as_ref())
            .map_or(Bounds::ANY, |entry| entry.bounds)
    }

    #[inline]
    fn put(&mut self, hash: u64, entry: Entry<K>) -> Result<(), Halt> {
        if let Some((bucket, slot)) = self.find(hash, &entry.key)
            && let Some(known) = &mut self.slots[bucket][slot]
        {
            return known.merge(&entry);
        }
        if self.len >= CROWDED * self.tags.len()
            && let Some(buckets) = next_size(self.tags.len(), self.max_buckets)
        {
            self.grow(buckets)?;
        }
        self.insert(hash, entry);
        Ok(())
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub fn put<K: Hash>(table: &mut impl Memory<K>, key: K, bounds: Bounds, nodes: u64) {
        table.put(hash_of(&key), Entry::new(key, bounds, nodes)).unwrap();
    }

    pub fn get<K: Hash>(table: &impl Memory<K>, key: K) -> Bounds {
        table.get(hash_of(&key), &key)
    }

    #[test]
    fn a_free_slot_is_not_the_empty_board() {
        let mut table = Table::new(1 << 20);
        put(&mut table, 1u64, Bounds::exact(5), 1);
        assert_eq!(get(&table, 0), Bounds::ANY);
        put(&mut table, 0, Bounds::at_least(2), 1);
        put(&mut table, 0, Bounds::at_most(4), 1);
        assert_eq!(get(&table, 0), Bounds::new(2, 4));
    }

    #[test]
    fn equal_hashes_are_not_equal_keys() {
        let mut table = Table::new(1 << 20);
        table.put(7, Entry::new("a", Bounds::exact(1), 1)).unwrap();
        table.put(7, Entry::new("b", Bounds::exact(2), 1)).unwrap();
        let found = ["a", "b", "c"].map(|key| table.get(7, &key));
        assert_eq!(found, [Bounds::exact(1), Bounds::exact(2), Bounds::ANY]);
    }

    #[test]
    fn old_and_new_arrays_together_stay_within_the_cap() {
        for cap in [0, 199, 200, 1000, 5000, 77_777, 1 << 20] {
            let mut table = Table::new(cap);
            for key in 0..100_000u64 {
                let before = table.bytes();
                put(&mut table, key, Bounds::exact(0), 1);
                assert!(table.bytes() == before || before + table.bytes() <= cap);
            }
            assert!(cap < 200 || table.bytes() > cap / 2, "{} of {cap}", table.bytes());
        }
    }

    #[test]
    fn a_full_table_keeps_its_costly_proofs() {
        let mut table = Table::new(2000);
        put(&mut table, 0u64, Bounds::exact(9), 1 << 20);
        (1..10_000).for_each(|key| put(&mut table, key, Bounds::exact(0), 3));
        assert_eq!(get(&table, 0), Bounds::exact(9));
    }

    #[test]
    fn memory_that_cannot_be_had_is_an_error() {
        assert_eq!(Table::<u64>::new(usize::MAX).grow(usize::MAX / 64), Err(Halt::OutOfMemory));
    }

    #[test]
    fn boards_spread_as_evenly_as_random_keys_wherever_their_bits_are() {
        use rand::prelude::*;
        let kept = |keys: &[(u64, u64)]| {
            let mut table = Table::new(1 << 30);
            keys.iter().for_each(|&key| put(&mut table, key, Bounds::exact(0), 1));
            keys.iter().filter(|&&key| get(&table, key) != Bounds::ANY).count()
        };
        let boards = (0..512u64).flat_map(|x| (0..512u64).map(move |o| (x, o)));
        let boards: Vec<_> = boards.filter(|(x, o)| x & o == 0).collect();
        let mut rng = rand::rngs::ChaCha8Rng::seed_from_u64(1);
        let random = kept(&boards.iter().map(|_| rng.random()).collect::<Vec<_>>());
        for shift in 0..=55 {
            let kept =
                kept(&boards.iter().map(|(x, o)| (x << shift, o << shift)).collect::<Vec<_>>());
            assert!(kept * 100 >= random * 95, "shift {shift}: {kept} against {random}");
        }
    }
}
