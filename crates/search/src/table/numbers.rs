//! The proof and disproof numbers of questions that are still open.
//!
//! They only steer a search, and prove nothing. So unlike proofs they are filed under a hash alone, and
//! a collision or a lost entry costs only time.

use super::buckets::{bucket_of, filled};
use crate::halt::Halt;

const FIRST_PAIRS: usize = 256;

/// About how many more positions have to be settled, to answer a question with yes and with no.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Numbers {
    pub proof: u32,
    pub disproof: u32,
}

/// Its proof number is 0 if it is free.
#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u64,
    numbers: Numbers,
}

pub(crate) struct NumberTable {
    pairs: Vec<[Slot; 2]>,
    len: usize,
    /// For the old and the new array together, while it grows.
    max_pairs: usize,
}

impl NumberTable {
    /// Allocates nothing until the first entry.
    pub fn new(max_bytes: usize) -> Self {
        Self { pairs: Vec::new(), len: 0, max_pairs: max_bytes / size_of::<[Slot; 2]>() }
    }

    pub fn clear(&mut self) {
        (self.pairs, self.len) = (Vec::new(), 0);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.pairs[..])
    }

    #[inline]
    pub fn get(&self, hash: u64) -> Option<Numbers> {
        let pair = self.pairs.get(bucket_of(hash, self.pairs.len()))?;
        pair.iter()
            .find(|slot| slot.hash == hash && slot.numbers.proof > 0)
            .map(|slot| slot.numbers)
    }

    #[inline]
    pub fn put(&mut self, hash: u64, numbers: Numbers) -> Result<(), Halt> {
        let larger = (4 * self.pairs.len())
            .max(FIRST_PAIRS)
            .min(self.max_pairs.saturating_sub(self.pairs.len()));
        if self.len >= self.pairs.len() && larger > self.pairs.len() {
            let old = std::mem::replace(&mut self.pairs, filled(larger, Default::default)?);
            self.len = 0;
            old.into_iter()
                .flatten()
                .filter(|slot| slot.numbers.proof > 0)
                .for_each(|slot| self.insert(slot));
        }
        self.insert(Slot { hash, numbers });
        Ok(())
    }

    /// Numbers grow with the work that they took, so the smaller make way.
    #[inline]
    fn insert(&mut self, new: Slot) {
        let index = bucket_of(new.hash, self.pairs.len());
        let pair = self.pairs.get_mut(index).into_iter().flatten();
        if let Some(slot) = pair.min_by_key(|slot| {
            (slot.hash != new.hash, slot.numbers.proof.min(slot.numbers.disproof))
        }) {
            self.len += usize::from(slot.numbers.proof == 0);
            *slot = new;
        }
    }
}
