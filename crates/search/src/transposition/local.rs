//! The single-threaded transposition table. See `buckets` for the layout.

use std::hash::Hash;
use std::ops::Deref;

use super::buckets::{self, Buckets, CROWDED, Holder};
use super::numbers::NumberTable;
use super::slots::{Knowledge, Slots};
use super::store::{Entry, MemoryShares};
use crate::game::Bounds;
use crate::halt::Halt;

impl<K: Clone + Eq + Hash, V: Knowledge> Holder for Slots<K, V> {
    type Key = K;
    type Known = V;

    #[inline]
    fn new(slots: Self) -> Self {
        slots
    }

    #[inline]
    fn read(&self) -> impl Deref<Target = Self> {
        self
    }
}

pub(crate) struct TranspositionTable<K, V: Knowledge = Bounds> {
    buckets: Buckets<Slots<K, V>>,
    len: usize,
    max_bytes: usize,
    max_buckets: usize,
    /// The memory that a deep search has reserved for its call stack, expressed as a number of buckets. The table must
    /// leave that much of its memory limit unused when it grows.
    reserved: usize,
    pub numbers: NumberTable,
}

impl<K: Clone + Eq + Hash, V: Knowledge> TranspositionTable<K, V> {
    /// Creates an empty table. Nothing is allocated until the first entry is stored.
    pub fn new(room: MemoryShares) -> Self {
        let max_buckets = Buckets::<Slots<K, V>>::EMPTY.buckets_that_fit(room.proofs);
        Self {
            buckets: Buckets::EMPTY,
            len: 0,
            reserved: 0,
            max_bytes: room.proofs,
            max_buckets,
            numbers: NumberTable::new(room.numbers),
        }
    }

    pub fn bytes(&self) -> usize {
        self.buckets.bytes() + self.numbers.bytes()
    }

    #[inline]
    pub fn get(&self, hash: u64, key: &K) -> V {
        self.buckets.get(hash, key)
    }

    /// Prefetches the bucket for a later [`get`](Self::get), so that the cache misses of several look-ups can overlap.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        self.buckets.prefetch(hash);
    }

    /// Stores `entry`, merging it with what is already known for its key. If the table is getting full, grows the table
    /// first.
    #[inline]
    pub fn put(&mut self, hash: u64, entry: Entry<K, V>) -> Result<(), Halt> {
        match self.buckets.count() {
            count if self.len < CROWDED * count || count == self.max_buckets => {}
            0 => self.buckets.start(self.max_buckets, &entry.key)?,
            count if self.reserved > 0 && 2 * count + self.reserved > self.max_buckets => {}
            _ => {
                self.max_buckets = self.buckets.remeasure(self.max_bytes);
                self.buckets.grow(self.max_buckets)?;
            }
        }
        if let Some((tags, slots)) = self.buckets.bucket_mut(hash) {
            self.len += usize::from(buckets::put(tags, slots, hash, entry)?);
        }
        Ok(())
    }

    /// Sets aside `stack_bytes` of the table's memory limit for the search's call stack. Returns the table's current
    /// size in bytes plus `stack_bytes`.
    pub fn reserve(&mut self, stack_bytes: usize) -> usize {
        self.reserved = self.buckets.buckets_that_fit(stack_bytes);
        self.bytes().saturating_add(stack_bytes)
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::transposition::hash::hash_of;

    pub fn table<K: Clone + Eq + Hash>(proofs: usize) -> TranspositionTable<K> {
        TranspositionTable::new(MemoryShares::for_proofs(proofs))
    }

    pub fn put<K: Clone + Eq + Hash>(
        table: &mut TranspositionTable<K>,
        key: K,
        bounds: Bounds,
        nodes: u64,
    ) {
        table.put(hash_of(&key), Entry::new(key, bounds, nodes)).unwrap();
    }

    pub fn get<K: Clone + Eq + Hash>(table: &TranspositionTable<K>, key: K) -> Bounds {
        table.get(hash_of(&key), &key)
    }

    #[test]
    fn a_free_slot_does_not_match_the_zero_key() {
        let mut table = table(1 << 20);
        put(&mut table, 1u64, Bounds::exact(5), 1);
        assert_eq!(get(&table, 0), Bounds::ANY);
        put(&mut table, 0, Bounds::at_least(2), 1);
        put(&mut table, 0, Bounds::at_most(4), 1);
        assert_eq!(get(&table, 0), Bounds::new(2, 4));
    }

    #[test]
    fn equal_hashes_are_not_equal_keys() {
        let mut table = table(1 << 20);
        table.put(7, Entry::new("a", Bounds::exact(1), 1)).unwrap();
        table.put(7, Entry::new("b", Bounds::exact(2), 1)).unwrap();
        let found = ["a", "b", "c"].map(|key| table.get(7, &key));
        assert_eq!(found, [Bounds::exact(1), Bounds::exact(2), Bounds::ANY]);
    }

    #[test]
    fn a_table_uses_its_cap_and_finds_what_it_holds_at_any_size() {
        for cap in [0, 127, 128, 700, 1000, 5000, 77_777, 1 << 20] {
            let mut table = table(cap);
            (0..200_000u64).for_each(|key| put(&mut table, key, Bounds::exact(key as i32), 1));
            let found = (0..200_000u64).filter_map(|key| Some((key, get(&table, key).value()?)));
            let found = found.inspect(|&(key, value)| assert_eq!(key as i32, value)).count();
            assert!(table.bytes() <= cap && found >= cap / 128 * 8 * 99 / 100, "{found} in {cap}");
        }
    }

    #[test]
    fn a_range_of_any_width_is_kept_whole() {
        use crate::MAX_SCORE;
        for (lower, upper) in [(0, 0), (-3, 250), (-3, 251), (0, 255), (-MAX_SCORE, MAX_SCORE)] {
            let mut table = table(1 << 20);
            put(&mut table, 0u64, Bounds::at_least(lower), 9);
            put(&mut table, 0, Bounds::at_most(upper), 9);
            (1..1000).for_each(|key| put(&mut table, key << 20, Bounds::exact(0), 1));
            assert_eq!(get(&table, 0), Bounds::new(lower, upper));
            for wrong in [Bounds::at_least(upper + 1), Bounds::at_most(lower - 1)] {
                let put = table.put(hash_of(&0u64), Entry::new(0, wrong, 1));
                assert_eq!(put, Err(Halt::Contradiction));
            }
        }
    }

    #[test]
    fn a_full_table_keeps_its_costly_proofs() {
        let mut table = table(2000);
        put(&mut table, 0u64, Bounds::exact(9), 1 << 20);
        (1..10_000).for_each(|key| put(&mut table, key, Bounds::exact(0), 3));
        assert_eq!(get(&table, 0), Bounds::exact(9));
    }

    #[test]
    fn a_failed_allocation_is_an_error() {
        assert_eq!(
            crate::transposition::memory::try_with_capacity::<u64>(usize::MAX / 64),
            Err(Halt::OutOfMemory)
        );
    }

    #[test]
    fn boards_spread_as_evenly_as_random_keys_wherever_their_bits_are() {
        use rand::prelude::*;
        let kept = |keys: &[(u64, u64)]| {
            let mut table = table(1 << 30);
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
