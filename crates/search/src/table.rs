//! The transposition table: proven bounds, filed under whole keys.
//!
//! A hash picks a bucket of eight slots. Each slot also has a one-byte *tag* from the hash, and the
//! tags live apart from the slots:
//!
//! ```text
//! tags    [ t t t t t t 0 0 ] [ t t 0 0 0 0 0 0 ] …    one word a bucket; 0 marks a free slot
//! slots   [ key, lower, upper, work ] × 8         …
//! ```
//!
//! Most look-ups miss, and a miss seldom reads more than one word of the small array. A tag only
//! saves comparisons: a hit always compares the whole key.

use std::hash::Hash;
use std::num::NonZeroU8;

use crate::Bounds;
use crate::error::Halt;
use crate::hash::hash_of;

const SLOTS: usize = 8;
const FIRST_BUCKETS: usize = 8;
/// Below this size, moving entries costs more than spare room does, so the table grows faster.
const SMALL_BUCKETS: usize = 512;
/// The table grows once its buckets hold this many entries on average.
const CROWDED: usize = 5;
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Where a search keeps what it has proved.
pub(crate) trait Memory<K> {
    /// Do other threads search with the same memory?
    const SHARED: bool = false;

    fn get(&self, hash: u64, key: &K) -> Bounds;

    /// Adds `proved`, which took `nodes` to prove, to what is known under `key`.
    fn put(&mut self, hash: u64, key: K, proved: Bounds, nodes: u64) -> Result<(), Halt>;

    /// Tells other threads whether this one is searching the position.
    fn set_busy(&self, _hash: u64, _busy: bool) {}

    fn is_busy(&self, _hash: u64) -> bool {
        false
    }
}

struct Entry<K> {
    key: K,
    bounds: Bounds,
    /// The bit length of the node count that the proof took. A full bucket drops its cheapest.
    work: NonZeroU8,
}

const _: () = assert!(size_of::<Option<Entry<u64>>>() == 24);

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

    /// Scales the high bits of the hash, so the size need not be a power of two.
    #[inline]
    fn bucket(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.tags.len() as u128) >> 64) as usize
    }

    #[inline]
    fn find(&self, hash: u64, key: &K) -> Option<(usize, usize)> {
        let bucket = self.bucket(hash);
        let mut matches = zero_bytes(self.tags.get(bucket)? ^ (tag(hash) * EACH_BYTE));
        while matches != 0 {
            let slot = matches.trailing_zeros() as usize / 8;
            if self.slots[bucket][slot].as_ref().is_some_and(|entry| entry.key == *key) {
                return Some((bucket, slot));
            }
            matches &= matches - 1;
        }
        None
    }

    #[inline]
    fn insert(&mut self, hash: u64, entry: Entry<K>) {
        let bucket = self.bucket(hash);
        let Some(tags) = self.tags.get_mut(bucket) else { return };
        let slots = &mut self.slots[bucket];
        let slot = match zero_bytes(*tags) {
            0 => (0..SLOTS).min_by_key(|&slot| slots[slot].as_ref().map(|e| e.work)).unwrap_or(0),
            free => {
                self.len += 1;
                free.trailing_zeros() as usize / 8
            }
        };
        *tags = *tags & !(0xFF << (8 * slot)) | tag(hash) << (8 * slot);
        slots[slot] = Some(entry);
    }

    /// The size to grow to, if the cap leaves room for a larger table beside this one.
    fn next_size(&self) -> Option<usize> {
        let now = self.tags.len();
        let larger = FIRST_BUCKETS.max(if now < SMALL_BUCKETS { 4 * now } else { 2 * now });
        // When the larger table could not double in its turn, take all the room that there is.
        let next = if 3 * larger <= self.max_buckets { larger } else { self.max_buckets - now };
        (next > now).then_some(next)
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
    fn put(&mut self, hash: u64, key: K, proved: Bounds, nodes: u64) -> Result<(), Halt> {
        let work = NonZeroU8::MIN.saturating_add((nodes | 1).ilog2() as u8);
        if let Some((bucket, slot)) = self.find(hash, &key)
            && let Some(entry) = &mut self.slots[bucket][slot]
        {
            entry.bounds = entry.bounds.intersect(proved).consistent()?;
            entry.work = entry.work.max(work);
            return Ok(());
        }
        if self.len >= CROWDED * self.tags.len()
            && let Some(buckets) = self.next_size()
        {
            self.grow(buckets)?;
        }
        self.insert(hash, Entry { key, bounds: proved, work });
        Ok(())
    }
}

/// Never 0, and from bits that choose neither the bucket nor the shard.
#[inline]
fn tag(hash: u64) -> u64 {
    (hash >> 24 & 0xFF).max(1)
}

/// The top bit of each byte that is zero. It may also mark a byte above one that is.
#[inline]
fn zero_bytes(word: u64) -> u64 {
    word.wrapping_sub(EACH_BYTE) & !word & (0x80 * EACH_BYTE)
}

fn filled<T>(len: usize, item: impl FnMut() -> T) -> Result<Vec<T>, Halt> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| Halt::OutOfMemory)?;
    items.resize_with(len, item);
    Ok(items)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn put<K: Eq + Hash>(table: &mut Table<K>, key: K, bounds: Bounds, nodes: u64) {
        table.put(hash_of(&key), key, bounds, nodes).unwrap();
    }

    fn get<K: Eq + Hash>(table: &Table<K>, key: K) -> Bounds {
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
        table.put(7, "a", Bounds::exact(1), 1).unwrap();
        table.put(7, "b", Bounds::exact(2), 1).unwrap();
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
