//! The packed storage for the eight entries of one bucket.
//!
//! An entry has three parts: a position's full key, a proven result, and one byte that measures how many nodes the
//! proof took.
//!
//! The result is usually a pair of bounds on the position's value. The bounds are packed into five bytes: a four-byte
//! score `end`, and a one-byte `span` that says what `end` means:
//!
//! ```text
//! span 0 to 253    the value is from `end` to `end + span`
//! span 254         the value is at least `end`
//! span 255         the value is at most `end`
//! ```
//!
//! If the lower and the upper bound are more than 253 apart, they take two slots with the same key, one for each bound.
//! So a bound never has to be rounded to make it fit.

use crate::game::{Bounds, INFINITY, Score};
use crate::halt::Halt;

pub(crate) const SLOTS: usize = 8;
const AT_LEAST: u8 = 254;
const AT_MOST: u8 = 255;

/// The data that a transposition table stores for a position. This is either `Bounds` on the position's value, or facts
/// about its Grundy value (the size of the equivalent Nim heap).
pub(crate) trait Knowledge: Copy {
    /// The result of looking up a position that is not in the table.
    const NOTHING: Self;
    /// The packed form of this data for all eight slots of a bucket.
    type Packed: Clone + Default;

    /// Combines two facts about the same position.
    fn and(self, other: Self) -> Self;
    /// Returns `self`, or `Halt::Contradiction` if it is contradictory.
    fn checked(self) -> Result<Self, Halt>;
    fn unpack(packed: &Self::Packed, slot: usize) -> Self;
    /// Stores `self` in `slot` and returns true, or returns false if it does not fit in one slot.
    fn pack(self, packed: &mut Self::Packed, slot: usize) -> bool;
}

/// The entries of one bucket. Which slots are in use is recorded separately, in `Buckets::tags`. A free slot contains
/// an arbitrary key.
#[derive(Clone)]
pub(crate) struct Slots<K, V: Knowledge = Bounds> {
    pub keys: [K; SLOTS],
    pub known: V::Packed,
    pub works: [u8; SLOTS],
}

const _: () = assert!(size_of::<Slots<u64>>() == 14 * SLOTS);

impl<K: Clone, V: Knowledge> Slots<K, V> {
    pub fn unused(key: &K) -> Self {
        let keys = std::array::from_fn(|_| key.clone());
        Self { keys, known: V::Packed::default(), works: [0; SLOTS] }
    }

    #[inline]
    pub fn known(&self, slot: usize) -> V {
        V::unpack(&self.known, slot)
    }
}

#[derive(Clone, Default)]
pub(crate) struct PackedBounds {
    ends: [Score; SLOTS],
    spans: [u8; SLOTS],
}

impl Knowledge for Bounds {
    const NOTHING: Self = Self::ANY;
    type Packed = PackedBounds;

    #[inline]
    fn and(self, other: Self) -> Self {
        self.intersect(other)
    }

    #[inline]
    fn checked(self) -> Result<Self, Halt> {
        self.consistent()
    }

    #[inline]
    fn unpack(packed: &PackedBounds, slot: usize) -> Self {
        let end = packed.ends[slot];
        let span = packed.spans[slot];
        Self {
            lower: if span == AT_MOST { -INFINITY } else { end },
            upper: match span {
                AT_LEAST => INFINITY,
                AT_MOST => end,
                _ => end + Score::from(span),
            },
        }
    }

    #[inline]
    fn pack(self, packed: &mut PackedBounds, slot: usize) -> bool {
        let Self { lower, upper } = self;
        (packed.ends[slot], packed.spans[slot]) = if upper == INFINITY {
            (lower, AT_LEAST)
        } else if lower == -INFINITY {
            (upper, AT_MOST)
        } else if upper.abs_diff(lower) < AT_LEAST.into() {
            (lower, (upper - lower) as u8)
        } else {
            return false;
        };
        true
    }
}
