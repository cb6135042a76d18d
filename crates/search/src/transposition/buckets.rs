//! The layout that both transposition tables have: proven bounds, filed under whole keys.
//!
//! A hash picks a bucket of eight slots. Each slot also has a one-byte *tag* from the hash, and the
//! tags live apart from the slots:
//!
//! ```text
//! tags    [ t t t t t t 0 0 ] [ t t 0 0 0 0 0 0 ] …    one word a bucket; 0 marks a free slot
//! slots   [ key, bounds, work ] × 8               …
//! ```
//!
//! Most look-ups miss, and a miss seldom waits for more than one word of the small array. The slots
//! are fetched meanwhile, since a hit reads one and a miss is followed by a write. A tag only saves
//! comparisons: a hit always compares the whole key.
//!
//! The table grows by linear hashing. One more bit of the hash splits bucket i of n into i and n + i, so the
//! new buckets are a new segment and the old ones stay where they are. No memory is held twice.

use std::hash::Hash;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::hash::hash_of;
use super::memory::{prefetch, room_for};
use super::slots::{Knowledge, SLOTS, Slots};
use super::store::Entry;
use crate::halt::Halt;
use crate::heap::heap_bytes;

/// A table grows once its buckets hold this many entries on average.
pub(crate) const CROWDED: usize = 5;
const FIRST_BUCKETS: usize = 8;
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Holds the slots of a bucket: bare for one thread, and behind a lock for several.
pub(crate) trait Holder {
    type Key: Clone + Eq + Hash;
    type Known: Knowledge;

    fn new(slots: Slots<Self::Key, Self::Known>) -> Self;
    fn read(&self) -> impl Deref<Target = Slots<Self::Key, Self::Known>>;
}

pub(crate) struct Buckets<H> {
    /// A tag is changed only by whoever holds its bucket's slots.
    tags: Vec<AtomicU64>,
    /// Each is as long as all before it, except that the last may be shorter.
    segments: Vec<Vec<H>>,
    /// The bits of a hash that choose a bucket.
    mask: usize,
    /// What the keys of one bucket own on the heap, on average.
    heap_each: usize,
}

impl<H: Holder> Buckets<H> {
    pub const EMPTY: Self = Self { tags: Vec::new(), segments: Vec::new(), mask: 0, heap_each: 0 };
    const BYTES_EACH: usize = size_of::<u64>() + size_of::<H>();

    /// How many buckets fit. The tags are copied as the table grows, so they count twice.
    pub fn most_in(&self, bytes: usize) -> usize {
        bytes / (Self::BYTES_EACH + self.heap_each + size_of::<u64>())
    }

    /// Measures the keys of the first buckets, and returns how many buckets fit in `bytes` with keys like those.
    pub fn remeasure(&mut self, bytes: usize) -> usize {
        let sample = self.segments.first().map_or(&[][..], Vec::as_slice);
        let heap = |holder: &H| holder.read().keys.iter().map(heap_bytes).sum::<usize>();
        self.heap_each = sample.iter().map(heap).sum::<usize>() / sample.len().max(1);
        self.most_in(bytes).max(self.count())
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.tags.len()
    }

    pub fn bytes(&self) -> usize {
        self.count() * (Self::BYTES_EACH + self.heap_each)
    }

    /// A bucket that the cap left no room for was never split off.
    #[inline]
    fn index(&self, hash: u64) -> usize {
        let index = hash as usize & self.mask;
        if index < self.count() { index } else { index & self.mask >> 1 }
    }

    #[inline]
    pub fn bucket(&self, hash: u64) -> Option<(&AtomicU64, &H)> {
        let index = self.index(hash);
        let (segment, offset) = place(index);
        Some((self.tags.get(index)?, &self.segments[segment][offset]))
    }

    #[inline]
    pub fn bucket_mut(&mut self, hash: u64) -> Option<(&AtomicU64, &mut H)> {
        let index = self.index(hash);
        let (segment, offset) = place(index);
        Some((self.tags.get(index)?, &mut self.segments[segment][offset]))
    }

    /// Starts to fetch what a look-up of this hash reads first.
    #[inline]
    pub fn expect(&self, hash: u64) {
        if let Some((tags, holder)) = self.bucket(hash) {
            prefetch(tags);
            prefetch(holder);
        }
    }

    #[inline]
    pub fn get(&self, hash: u64, key: &H::Key) -> H::Known {
        let Some((tags, holder)) = self.bucket(hash) else { return Knowledge::NOTHING };
        prefetch(holder);
        let mut matches = matching(tags.load(Relaxed), hash).peekable();
        if matches.peek().is_none() {
            return Knowledge::NOTHING;
        }
        // If another thread has just filled a slot afresh, its key and its bounds still belong together.
        let slots = holder.read();
        matches
            .filter(|&slot| slots.keys[slot] == *key)
            .fold(Knowledge::NOTHING, |known, slot| slots.known(slot).and(known))
    }

    /// Makes the first buckets, at most `most`. Their free slots hold copies of `key`.
    #[inline(never)]
    pub fn start(&mut self, most: usize, key: &H::Key) -> Result<(), Halt> {
        let count = most.min(FIRST_BUCKETS);
        let mut tags = room_for(count)?;
        let mut segment = room_for(count)?;
        tags.resize_with(count, AtomicU64::default);
        segment.resize_with(count, || H::new(Slots::unused(key)));
        *self = Self {
            tags,
            segments: vec![segment],
            mask: count.next_power_of_two() - 1,
            heap_each: 0,
        };
        Ok(())
    }

    /// Doubles the buckets, or adds as many as make `most`.
    #[inline(never)]
    pub fn grow(&mut self, most: usize) -> Result<(), Halt> {
        let old = self.count();
        let added = self.count().min(most - self.count());
        if added == 0 {
            return Ok(());
        }
        let mut tags = room_for(old + added)?;
        let mut segment = room_for(added)?;
        tags.extend(self.tags.iter().map(|tags| AtomicU64::new(tags.load(Relaxed))));
        for (index, holder) in self.segments.iter().flatten().take(added).enumerate() {
            let slots = holder.read();
            let all = *tags[index].get_mut();
            let moves = |slot: usize| hash_of(&slots.keys[slot]) as usize & old != 0;
            let moved = (0..SLOTS).map(|slot| (0xFF * u64::from(moves(slot))) << (8 * slot));
            let moved: u64 = moved.sum();
            tags[index] = AtomicU64::new(all & !moved);
            tags.push(AtomicU64::new(all & moved));
            segment.push(H::new(slots.clone()));
        }
        self.segments.push(segment);
        self.tags = tags;
        self.mask = 2 * old - 1;
        Ok(())
    }
}

/// Adds a proof to a bucket, and says whether it took a free slot. A full bucket drops its cheapest.
#[inline]
pub(crate) fn put<K: Clone + Eq, V: Knowledge>(
    tags: &AtomicU64,
    mut slots: impl DerefMut<Target = Slots<K, V>>,
    hash: u64,
    entry: Entry<K, V>,
) -> Result<bool, Halt> {
    let all = tags.load(Relaxed);
    let mut is_stored = false;
    for slot in matching(all, hash) {
        if slots.keys[slot] == entry.key {
            let both = slots.known(slot).and(entry.known).checked()?;
            is_stored |= both.pack(&mut slots.known, slot);
            slots.works[slot] = slots.works[slot].max(entry.work.get());
        }
    }
    if is_stored {
        return Ok(false);
    }
    let free = bytes_in(zero_bytes(all)).next();
    let slot = free.or_else(|| (0..SLOTS).min_by_key(|&slot| slots.works[slot])).unwrap_or(0);
    // A search proves one end or the value itself, and either fits.
    if entry.known.pack(&mut slots.known, slot) {
        let _dropped_last = std::mem::replace(&mut slots.keys[slot], entry.key);
        slots.works[slot] = entry.work.get();
        tags.store(all & !(0xFF << (8 * slot)) | tag(hash) << (8 * slot), Relaxed);
    }
    Ok(free.is_some())
}

/// A bucket's segment, and its place there.
#[inline]
fn place(index: usize) -> (usize, usize) {
    let bits = (index | (FIRST_BUCKETS / 2)).ilog2();
    let start = (1 << bits) & !(FIRST_BUCKETS - 1);
    ((bits + 1 - FIRST_BUCKETS.ilog2()) as usize, index - start)
}

/// The slots that may hold the key with this hash. None of them is free.
#[inline]
fn matching(tags: u64, hash: u64) -> impl Iterator<Item = usize> {
    bytes_in(zero_bytes(tags ^ (tag(hash) * EACH_BYTE)))
}

/// Never 0, and from bits that do not choose the bucket.
#[inline]
fn tag(hash: u64) -> u64 {
    (hash >> 56).max(1)
}

/// The top bit of each byte that is zero, and of no other.
#[inline]
fn zero_bytes(word: u64) -> u64 {
    const LOW: u64 = 0x7F * EACH_BYTE;
    !(((word & LOW) + LOW) | word | LOW)
}

#[inline]
fn bytes_in(mut top_bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let byte = (top_bits != 0).then(|| top_bits.trailing_zeros() as usize / 8)?;
        top_bits &= top_bits - 1;
        Some(byte)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bytes_counted_are_the_bytes_held() {
        let mut buckets = Buckets::<std::sync::Mutex<Slots<u64>>>::EMPTY;
        buckets.start(21, &0).unwrap();
        (0..2).for_each(|_| buckets.grow(21).unwrap());
        let slots: usize = buckets.segments.iter().map(|segment| size_of_val(&segment[..])).sum();
        assert_eq!(
            (buckets.count(), buckets.bytes()),
            (21, size_of_val(&buckets.tags[..]) + slots)
        );
    }

    #[test]
    fn each_segment_is_as_long_as_all_before_it() {
        let places = [0, 7, 8, 15, 16, 31, 32, 100].map(place);
        assert_eq!(places, [(0, 0), (0, 7), (1, 0), (1, 7), (2, 0), (2, 15), (3, 0), (4, 36)]);
    }
}
