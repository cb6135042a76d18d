//! The hash table behind both the single-threaded and the shared transposition table.
//!
//! The table stores proven bounds under full keys. A key's hash selects a bucket of eight slots. Each slot also has a
//! one-byte *tag* taken from the hash, and the tags are stored in a separate, much smaller array:
//!
//! ```text
//! tags    [ t t t t t t 0 0 ] [ t t 0 0 0 0 0 0 ] …    one u64 per bucket; 0 marks a free slot
//! slots   [ key, bounds, work ] × 8               …
//! ```
//!
//! Most look-ups do not find their key, and usually learn that from the bucket's tags alone. The bucket's slots are
//! prefetched anyway: a look-up that succeeds reads a slot, and one that fails is later followed by a write to a slot.
//! Tags only avoid needless key comparisons. When a tag matches, the full key is still compared.
//!
//! The table grows by linear hashing. With n buckets, one more bit of the hash splits bucket i into buckets i and
//! n + i. The new buckets are allocated as a new *segment* and the old ones stay in place, so growing never needs a
//! second copy of the slots.

use std::hash::Hash;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::hash::hash_of;
use super::memory::{prefetch, try_with_capacity};
use super::slots::{Knowledge, SLOTS, Slots};
use super::store::Entry;
use crate::halt::Halt;
use crate::heap::heap_bytes;

/// The table grows when its buckets hold this many entries each, on average.
pub(crate) const CROWDED: usize = 5;
const FIRST_BUCKETS: usize = 8;
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The container of one bucket's slots. In the single-threaded table it is just `Slots`. In the shared table it is a
/// `Mutex` around `Slots`.
pub(crate) trait Holder {
    type Key: Clone + Eq + Hash;
    type Known: Knowledge;

    fn new(slots: Slots<Self::Key, Self::Known>) -> Self;
    fn read(&self) -> impl Deref<Target = Slots<Self::Key, Self::Known>>;
}

pub(crate) struct Buckets<H> {
    /// One `u64` for each bucket, which holds the one-byte tags of its eight slots. A thread may change a bucket's tags
    /// only while it has exclusive access to that bucket's slots.
    tags: Vec<AtomicU64>,
    /// The buckets, in separately allocated segments. Each segment is as long as all earlier segments together, except
    /// that the last may be shorter.
    segments: Vec<Vec<H>>,
    /// The mask for the bits of a hash that select a bucket.
    mask: usize,
    /// Keys may own heap memory. This is the number of such bytes per bucket, averaged over a sample of buckets.
    heap_each: usize,
}

impl<H: Holder> Buckets<H> {
    pub const EMPTY: Self = Self { tags: Vec::new(), segments: Vec::new(), mask: 0, heap_each: 0 };
    const BYTES_EACH: usize = size_of::<u64>() + size_of::<H>();

    /// Returns how many buckets fit in `bytes`. The tags are counted twice, because the old and the new array of tags
    /// both exist while the table grows.
    pub fn buckets_that_fit(&self, bytes: usize) -> usize {
        bytes / (Self::BYTES_EACH + self.heap_each + size_of::<u64>())
    }

    /// Updates `heap_each`, using the first segment as a sample. Returns how many buckets now fit in `bytes`, but never
    /// fewer than the table already has.
    pub fn remeasure(&mut self, bytes: usize) -> usize {
        let sample = self.segments.first().map_or(&[][..], Vec::as_slice);
        let heap = |holder: &H| holder.read().keys.iter().map(heap_bytes).sum::<usize>();
        self.heap_each = sample.iter().map(heap).sum::<usize>() / sample.len().max(1);
        self.buckets_that_fit(bytes).max(self.count())
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.tags.len()
    }

    pub fn bytes(&self) -> usize {
        self.count() * (Self::BYTES_EACH + self.heap_each)
    }

    /// Returns the index of the bucket for `hash`.
    ///
    /// If the memory cap stopped the table from fully doubling, the masked hash may name a bucket that does not exist.
    /// In that case the top bit of the index is dropped, which gives the older bucket that was never split.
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

    /// Prefetches the tags and slots that a look-up of `hash` will read.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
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
        // Another thread may have replaced a slot since the tags were read. That is harmless, because the key is
        // compared and the bounds are read under the same lock.
        let slots = holder.read();
        matches
            .filter(|&slot| slots.keys[slot] == *key)
            .fold(Knowledge::NOTHING, |known, slot| slots.known(slot).and(known))
    }

    /// Allocates the first segment, with no more than `most` buckets. Free slots are filled with copies of `key`,
    /// because the key type need not implement `Default`.
    #[inline(never)]
    pub fn start(&mut self, most: usize, key: &H::Key) -> Result<(), Halt> {
        let tags = lengthened_tags(&[], most.min(FIRST_BUCKETS))?;
        let count = tags.len();
        let mut segment = try_with_capacity(count)?;
        segment.resize_with(count, || H::new(Slots::unused(key)));
        *self = Self {
            tags,
            segments: vec![segment],
            mask: count.next_power_of_two() - 1,
            heap_each: 0,
        };
        Ok(())
    }

    /// Doubles the number of buckets, but without exceeding `most`.
    #[inline(never)]
    pub fn grow(&mut self, most: usize) -> Result<(), Halt> {
        let old = self.count();
        let added = self.count().min(most - self.count());
        if added == 0 {
            return Ok(());
        }
        let mut tags = lengthened_tags(&self.tags, old + added)?;
        let mut segment = try_with_capacity(added)?;
        for index in 0..added {
            // Split bucket `index`. The new bucket gets a copy of all the slots, so each entry is now in both buckets.
            // Clear the entry's tag in the bucket where it does not belong. That marks the extra slot as free.
            let (old_segment, offset) = place(index);
            let slots = self.segments[old_segment][offset].read();
            let all_tags = *tags[index].get_mut();
            let mut moved_bytes = 0;
            // Free slots are hashed too, because a loop of fixed length is faster. Their tags are 0 either way.
            for slot in 0..SLOTS {
                let is_moved = hash_of(&slots.keys[slot]) as usize & old != 0;
                moved_bytes |= (0xFF * u64::from(is_moved)) << (8 * slot);
            }
            tags[index] = AtomicU64::new(all_tags & !moved_bytes);
            tags[old + index] = AtomicU64::new(all_tags & moved_bytes);
            segment.push(H::new(slots.clone()));
        }
        self.segments.push(segment);
        self.tags = tags;
        self.mask = 2 * old - 1;
        Ok(())
    }
}

/// Stores `entry` in a bucket, merging it with any entry for the same key. Returns whether a free slot was used.
///
/// If the bucket is full, the entry that took the least work to prove is replaced.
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
    // `pack` fails only if both bounds are finite and they are far apart. A search proves either a single bound or an
    // exact value, so a new entry always fits in one slot.
    if entry.known.pack(&mut slots.known, slot) {
        let _dropped_last = std::mem::replace(&mut slots.keys[slot], entry.key);
        slots.works[slot] = entry.work.get();
        tags.store(all & !(0xFF << (8 * slot)) | tag(hash) << (8 * slot), Relaxed);
    }
    Ok(free.is_some())
}

/// Returns a copy of `tags`, padded to length `count` with zeros. A zero stands for an empty bucket.
#[inline(never)]
fn lengthened_tags(tags: &[AtomicU64], count: usize) -> Result<Vec<AtomicU64>, Halt> {
    let mut longer = try_with_capacity(count)?;
    longer.extend(tags.iter().map(|tags| AtomicU64::new(tags.load(Relaxed))));
    longer.resize_with(count, AtomicU64::default);
    Ok(longer)
}

/// Returns the segment that contains bucket `index`, and the bucket's offset in that segment.
#[inline]
fn place(index: usize) -> (usize, usize) {
    let bits = (index | (FIRST_BUCKETS / 2)).ilog2();
    let start = (1 << bits) & !(FIRST_BUCKETS - 1);
    ((bits + 1 - FIRST_BUCKETS.ilog2()) as usize, index - start)
}

/// Returns the slots whose tag matches `hash`. A free slot never matches.
#[inline]
fn matching(tags: u64, hash: u64) -> impl Iterator<Item = usize> {
    bytes_in(zero_bytes(tags ^ (tag(hash) * EACH_BYTE)))
}

/// Returns the tag for `hash`. The tag is the hash's top byte, because that byte is not used to select the bucket. A
/// top byte of 0 gives the tag 1, because the tag 0 marks a free slot.
#[inline]
fn tag(hash: u64) -> u64 {
    (hash >> 56).max(1)
}

/// Returns a mask with the top bit set in exactly those bytes of `word` that are zero.
#[inline]
fn zero_bytes(word: u64) -> u64 {
    const LOW: u64 = 0x7F * EACH_BYTE;
    !(((word & LOW) + LOW) | word | LOW)
}

/// Returns the index of each byte of `top_bits` whose top bit is set. All other bits must be clear, as they are in a
/// result of `zero_bytes`.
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
    fn reported_size_equals_allocated_size() {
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
