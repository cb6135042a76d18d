//! The layout that both transposition tables have: proven bounds, filed under whole keys.
//!
//! A hash picks a bucket of eight slots. Each slot also has a one-byte *tag* from the hash, and the
//! tags live apart from the slots:
//!
//! ```text
//! tags    [ t t t t t t 0 0 ] [ t t 0 0 0 0 0 0 ] …    one word a bucket; 0 marks a free slot
//! slots   [ key, lower, upper, work ] × 8         …
//! ```
//!
//! Most look-ups miss, and a miss seldom waits for more than one word of the small array. The slots
//! are fetched meanwhile, since a hit reads one and a miss is followed by a write. A tag only saves
//! comparisons: a hit always compares the whole key.

use std::hash::Hash;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::hash::hash_of;
use super::prefetch::prefetch;
use super::store::Entry;
use crate::game::Bounds;
use crate::halt::Halt;

const SLOTS: usize = 8;
/// A table grows once its buckets hold this many entries on average.
pub(crate) const CROWDED: usize = 5;
const FIRST_BUCKETS: usize = 8;
/// Below this size, moving entries costs more than spare room does, so a table grows faster.
const SMALL_BUCKETS: usize = 512;
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Holds an entry or none: bare for one thread, and behind a lock for several.
pub(crate) trait Slot {
    type Key: Eq + Hash;

    fn new(entry: Option<Entry<Self::Key>>) -> Self;
    fn into_entry(self) -> Option<Entry<Self::Key>>;
    fn read<T>(&self, read: impl FnOnce(&Entry<Self::Key>) -> Option<T>) -> Option<T>;
}

/// A bucket, and a slot in it.
pub(crate) type Place = (usize, usize);

pub(crate) struct Buckets<S> {
    /// A race on tags can lose an entry, but cannot make one wrong, so they need no lock.
    tags: Vec<AtomicU64>,
    pub slots: Vec<[S; SLOTS]>,
}

impl<S: Slot> Buckets<S> {
    pub const EMPTY: Self = Self { tags: Vec::new(), slots: Vec::new() };
    pub const BYTES_EACH: usize = size_of::<u64>() + SLOTS * size_of::<S>();

    #[inline]
    pub fn count(&self) -> usize {
        self.tags.len()
    }

    pub fn bytes(&self) -> usize {
        self.count() * Self::BYTES_EACH
    }

    /// Tries each slot that may hold the key with this hash, until `try_slot` has a result.
    #[inline]
    pub fn find<T>(&self, hash: u64, try_slot: impl Fn(Place, &S) -> Option<T>) -> Option<T> {
        let bucket = bucket_of(hash, self.count());
        let slots = self.slots.get(bucket)?;
        prefetch(slots);
        matching(self.tags[bucket].load(Relaxed), hash)
            .find_map(|slot| try_slot((bucket, slot), &slots[slot]))
    }

    #[inline]
    pub fn get(&self, hash: u64, key: &S::Key) -> Bounds {
        let bounds = |entry: &Entry<S::Key>| (entry.key == *key).then_some(entry.bounds);
        self.find(hash, |_, slot| slot.read(bounds)).unwrap_or(Bounds::ANY)
    }

    /// Tags a free slot for a new entry, or else that of the cheapest proof. Says whether it was free.
    #[inline]
    pub fn claim(&self, hash: u64) -> Option<(Place, bool)> {
        let bucket = bucket_of(hash, self.count());
        let tags = self.tags.get(bucket)?.load(Relaxed);
        let work = |&slot: &usize| self.slots[bucket][slot].read(|entry| Some(entry.work));
        let free = zero_bytes(tags);
        let slot = if free == 0 {
            (0..SLOTS).min_by_key(work)?
        } else {
            free.trailing_zeros() as usize / 8
        };
        self.tags[bucket].store(tags & !(0xFF << (8 * slot)) | tag(hash) << (8 * slot), Relaxed);
        Some(((bucket, slot), free != 0))
    }

    /// Adds an entry whose key is not here, and returns whether that made one more.
    #[inline]
    pub fn insert(&mut self, hash: u64, entry: Entry<S::Key>) -> bool {
        let Some(((bucket, slot), was_free)) = self.claim(hash) else { return false };
        self.slots[bucket][slot] = S::new(Some(entry));
        was_free
    }

    /// Moves the entries to `count` buckets, and returns how many found room.
    #[inline(never)]
    pub fn grow(&mut self, count: usize) -> Result<usize, Halt> {
        let tags = filled(count, AtomicU64::default)?;
        let slots = filled(count, || std::array::from_fn(|_| S::new(None)))?;
        let old = std::mem::replace(self, Self { tags, slots });
        let entries = old.slots.into_iter().flatten().filter_map(S::into_entry);
        Ok(entries.map(|entry| usize::from(self.insert(hash_of(&entry.key), entry))).sum())
    }
}

/// Scales the high bits of the hash, so the number of buckets need not be a power of two.
#[inline]
pub(crate) fn bucket_of(hash: u64, buckets: usize) -> usize {
    ((u128::from(hash) * buckets as u128) >> 64) as usize
}

/// The slots that may hold the key with this hash.
#[inline]
fn matching(tags: u64, hash: u64) -> impl Iterator<Item = usize> {
    let mut matches = zero_bytes(tags ^ (tag(hash) * EACH_BYTE));
    std::iter::from_fn(move || {
        let slot = (matches != 0).then(|| matches.trailing_zeros() as usize / 8)?;
        matches &= matches - 1;
        Some(slot)
    })
}

/// Never 0, and from bits that do not choose the bucket.
#[inline]
fn tag(hash: u64) -> u64 {
    (hash >> 24 & 0xFF).max(1)
}

/// The top bit of each byte that is zero. It may also mark a byte above one that is.
#[inline]
fn zero_bytes(word: u64) -> u64 {
    word.wrapping_sub(EACH_BYTE) & !word & (0x80 * EACH_BYTE)
}

/// How many buckets to grow to, if there is room for more beside those of `now` within `most`.
pub(crate) fn next_size(now: usize, most: usize) -> Option<usize> {
    let larger = FIRST_BUCKETS.max(if now < SMALL_BUCKETS { 4 * now } else { 2 * now });
    // The last step is from a quarter of the room to the rest, so that no large table more than triples.
    let quarter = most / 4;
    let next = if now >= quarter {
        most - now
    } else if larger + larger / 2 > quarter {
        quarter
    } else {
        larger
    };
    (next > now).then_some(next)
}

pub(crate) fn filled<T>(len: usize, item: impl FnMut() -> T) -> Result<Vec<T>, Halt> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| Halt::OutOfMemory)?;
    items.resize_with(len, item);
    Ok(items)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bytes_counted_are_the_bytes_held() {
        let mut buckets = Buckets::<std::sync::Mutex<Option<Entry<u64>>>>::EMPTY;
        buckets.grow(9).unwrap();
        assert_eq!(
            buckets.bytes(),
            size_of_val(&buckets.tags[..]) + size_of_val(&buckets.slots[..])
        );
    }

    #[test]
    fn a_large_table_at_most_triples_and_ends_at_three_quarters_of_its_cap() {
        for most in (10_000..1_000_000).step_by(996) {
            let sizes: Vec<_> =
                std::iter::successors(Some(0), |&now| next_size(now, most)).collect();
            let is_gentle = |step: &[usize]| step[0] < SMALL_BUCKETS || step[1] <= 3 * step[0];
            assert!(sizes.windows(2).all(is_gentle), "{sizes:?}");
            assert_eq!(sizes.last(), Some(&(most / 4 * 3)));
        }
    }
}
