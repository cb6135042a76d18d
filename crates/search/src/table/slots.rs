//! The eight entries of one bucket, packed.
//!
//! An entry is a whole key and six bytes. One end of its range is stored whole, and a byte says where the
//! other is:
//!
//! ```text
//! span 0 to 253    from `end` to `end + span`
//! span 254         at least `end`
//! span 255         at most `end`
//! ```
//!
//! A wider range takes two slots with the same key, one for each end, so nothing is rounded.

use crate::game::{Bounds, INFINITY, Score};

pub(crate) const SLOTS: usize = 8;
const AT_LEAST: u8 = 254;
const AT_MOST: u8 = 255;

/// The table's tags say which slots are in use. The others hold a copy of some key.
#[derive(Clone)]
pub(crate) struct Slots<K> {
    pub keys: [K; SLOTS],
    ends: [Score; SLOTS],
    spans: [u8; SLOTS],
    pub works: [u8; SLOTS],
}

const _: () = assert!(size_of::<Slots<u64>>() == 14 * SLOTS);

impl<K: Clone> Slots<K> {
    pub fn unused(key: &K) -> Self {
        let keys = std::array::from_fn(|_| key.clone());
        Self { keys, ends: [0; SLOTS], spans: [0; SLOTS], works: [0; SLOTS] }
    }

    #[inline]
    pub fn bounds(&self, slot: usize) -> Bounds {
        let end = self.ends[slot];
        let span = self.spans[slot];
        Bounds {
            lower: if span == AT_MOST { -INFINITY } else { end },
            upper: match span {
                AT_LEAST => INFINITY,
                AT_MOST => end,
                _ => end + Score::from(span),
            },
        }
    }

    /// Stores `bounds` if one slot can hold it, and says whether it could.
    #[inline]
    pub fn set_bounds(&mut self, slot: usize, Bounds { lower, upper }: Bounds) -> bool {
        (self.ends[slot], self.spans[slot]) = if upper == INFINITY {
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
