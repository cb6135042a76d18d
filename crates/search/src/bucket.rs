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

use std::num::NonZeroU8;

use crate::Bounds;
use crate::error::Halt;

pub(crate) const SLOTS: usize = 8;
/// A table grows once its buckets hold this many entries on average.
pub(crate) const CROWDED: usize = 5;
const FIRST_BUCKETS: usize = 8;
/// Below this size, moving entries costs more than spare room does, so a table grows faster.
const SMALL_BUCKETS: usize = 512;
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

pub(crate) struct Entry<K> {
    pub key: K,
    pub bounds: Bounds,
    /// The bit length of the node count that the proof took. A full bucket drops its cheapest.
    pub work: NonZeroU8,
}

const _: () = assert!(size_of::<Option<Entry<u64>>>() <= 24);

impl<K> Entry<K> {
    #[inline]
    pub fn new(key: K, bounds: Bounds, nodes: u64) -> Self {
        Self { key, bounds, work: NonZeroU8::MIN.saturating_add((nodes | 1).ilog2() as u8) }
    }

    /// Adds another proof about the same key.
    #[inline]
    pub fn merge(&mut self, other: &Self) -> Result<(), Halt> {
        self.bounds = self.bounds.intersect(other.bounds).consistent()?;
        self.work = self.work.max(other.work);
        Ok(())
    }
}

/// Scales the high bits of the hash, so the number of buckets need not be a power of two.
#[inline]
pub(crate) fn bucket_of(hash: u64, buckets: usize) -> usize {
    ((u128::from(hash) * buckets as u128) >> 64) as usize
}

/// The slots that may hold the key with this hash.
#[inline]
pub(crate) fn matching(tags: u64, hash: u64) -> impl Iterator<Item = usize> {
    let mut matches = zero_bytes(tags ^ (tag(hash) * EACH_BYTE));
    std::iter::from_fn(move || {
        let slot = (matches != 0).then(|| matches.trailing_zeros() as usize / 8)?;
        matches &= matches - 1;
        Some(slot)
    })
}

/// The slot for a new entry, and whether it was free.
#[inline]
pub(crate) fn vacancy(tags: u64, work: impl Fn(usize) -> Option<NonZeroU8>) -> (usize, bool) {
    match zero_bytes(tags) {
        0 => ((0..SLOTS).min_by_key(|&slot| work(slot)).unwrap_or(0), false),
        free => (free.trailing_zeros() as usize / 8, true),
    }
}

#[inline]
pub(crate) fn tagged(tags: u64, slot: usize, hash: u64) -> u64 {
    tags & !(0xFF << (8 * slot)) | tag(hash) << (8 * slot)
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
