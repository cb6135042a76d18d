//! The transposition table for one thread. `buckets` has the layout.

use std::hash::Hash;

use super::buckets::{Buckets, CROWDED, Slot, next_size};
use super::store::{Entry, ProofStore};
use crate::game::Bounds;
use crate::halt::Halt;

impl<K: Eq + Hash> Slot for Option<Entry<K>> {
    type Key = K;

    #[inline]
    fn new(entry: Self) -> Self {
        entry
    }

    fn into_entry(self) -> Self {
        self
    }

    #[inline]
    fn read<T>(&self, read: impl FnOnce(&Entry<K>) -> Option<T>) -> Option<T> {
        self.as_ref().and_then(read)
    }
}

pub(crate) struct Table<K> {
    buckets: Buckets<Option<Entry<K>>>,
    len: usize,
    /// The cap, in buckets. It covers the old and the new arrays together while the table grows.
    max_buckets: usize,
}

impl<K: Eq + Hash> Table<K> {
    /// Allocates nothing until the first entry.
    pub fn new(max_bytes: usize) -> Self {
        let max_buckets = max_bytes / Buckets::<Option<Entry<K>>>::BYTES_EACH;
        Self { buckets: Buckets::EMPTY, len: 0, max_buckets }
    }

    pub fn clear(&mut self) {
        (self.buckets, self.len) = (Buckets::EMPTY, 0);
    }

    pub fn bytes(&self) -> usize {
        self.buckets.bytes()
    }
}

impl<K: Eq + Hash> ProofStore<K> for Table<K> {
    #[inline]
    fn get(&self, hash: u64, key: &K) -> Bounds {
        self.buckets.get(hash, key)
    }

    #[inline]
    fn put(&mut self, hash: u64, entry: Entry<K>) -> Result<(), Halt> {
        let place = self
            .buckets
            .find(hash, |place, slot| slot.read(|known| (known.key == entry.key).then_some(place)));
        if let Some(known) =
            place.and_then(|(bucket, slot)| self.buckets.slots[bucket][slot].as_mut())
        {
            return known.merge(&entry);
        }
        if self.len >= CROWDED * self.buckets.count()
            && let Some(count) = next_size(self.buckets.count(), self.max_buckets)
        {
            self.len = self.buckets.grow(count)?;
        }
        self.len += usize::from(self.buckets.insert(hash, entry));
        Ok(())
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::table::hash::hash_of;

    pub fn put<K: Hash>(table: &mut impl ProofStore<K>, key: K, bounds: Bounds, nodes: u64) {
        table.put(hash_of(&key), Entry::new(key, bounds, nodes)).unwrap();
    }

    pub fn get<K: Hash>(table: &impl ProofStore<K>, key: K) -> Bounds {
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
        assert_eq!(
            Table::<u64>::new(usize::MAX).buckets.grow(usize::MAX / 64),
            Err(Halt::OutOfMemory)
        );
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
