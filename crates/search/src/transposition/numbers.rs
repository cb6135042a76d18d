//! The cache of proof and disproof numbers for proof-number search.
//!
//! Each entry belongs to a *question* that the search has not answered yet: is this position's value at least this
//! target? The entry's two numbers only guide the search, and prove nothing. A hash collision or a lost entry therefore
//! only costs time, so an entry stores the question's hash instead of a full key.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::hash::scaled;
use super::memory::filled;
use crate::halt::Halt;

const FIRST_PAIRS: usize = 256;

/// Estimates of how many more positions must be solved to show that a position's value reaches a target (`proof`), or
/// that it does not reach the target (`disproof`).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Numbers {
    pub proof: u32,
    pub disproof: u32,
}

/// One entry. A proof number of 0 marks a free slot.
///
/// If two threads write a slot at the same time, it may end up with one thread's hash and the other's numbers. Like a
/// hash collision, that only costs time.
#[derive(Default)]
struct Slot {
    hash: AtomicU64,
    numbers: AtomicU64,
}

impl Slot {
    #[inline]
    fn read(&self) -> (u64, Numbers) {
        let word = self.numbers.load(Relaxed);
        (self.hash.load(Relaxed), Numbers { proof: (word >> 32) as u32, disproof: word as u32 })
    }
}

pub(crate) struct NumberTable {
    pairs: Vec<[Slot; 2]>,
    /// The number of slots in use. `put` does not update this count, so its callers must.
    pub len: AtomicUsize,
    /// The memory limit, expressed as a number of pairs of slots. While the table grows, the old and the new array
    /// together must fit in this limit.
    max_pairs: usize,
}

impl NumberTable {
    /// Creates an empty table. Nothing is allocated until `grow` is called.
    pub fn new(max_bytes: usize) -> Self {
        Self { pairs: Vec::new(), len: 0.into(), max_pairs: max_bytes / size_of::<[Slot; 2]>() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.pairs[..])
    }

    #[inline]
    fn pair(&self, hash: u64) -> impl Iterator<Item = &Slot> {
        self.pairs.get(scaled(hash, self.pairs.len())).into_iter().flatten()
    }

    #[inline]
    pub fn get(&self, hash: u64) -> Option<Numbers> {
        let mut slots = self.pair(hash).map(Slot::read);
        slots.find(|&(held, numbers)| held == hash && numbers.proof > 0).map(|(_, numbers)| numbers)
    }

    /// Stores `numbers`, and returns whether a free slot was used.
    ///
    /// `hash` selects a pair of slots. If both slots are in use for other hashes, this replaces the entry with the
    /// smaller numbers, because smaller numbers took less work to compute.
    #[inline]
    pub fn put(&self, hash: u64, numbers: Numbers) -> bool {
        let worth = |slot: &&Slot| {
            let (held, numbers) = slot.read();
            (held != hash, numbers.proof.min(numbers.disproof))
        };
        self.pair(hash).min_by_key(worth).is_some_and(|slot| {
            let was_free = slot.read().1.proof == 0;
            slot.hash.store(hash, Relaxed);
            slot.numbers
                .store(u64::from(numbers.proof) << 32 | u64::from(numbers.disproof), Relaxed);
            was_free
        })
    }

    /// Stores `numbers`, growing the table first if needed. This takes `&mut self` because the table can grow only
    /// while no other thread is using it.
    #[inline]
    pub fn put_alone(&mut self, hash: u64, numbers: Numbers) -> Result<(), Halt> {
        if self.room() == Some(0) {
            self.grow()?;
        }
        *self.len.get_mut() += usize::from(self.put(hash, numbers));
        Ok(())
    }

    fn next_size(&self) -> usize {
        (4 * self.pairs.len()).max(FIRST_PAIRS).min(self.max_pairs - self.pairs.len())
    }

    /// Returns how many more entries can be added before the table should grow, or `None` if the table cannot grow any
    /// further.
    #[inline]
    pub fn room(&self) -> Option<usize> {
        let pairs = self.pairs.len();
        (self.next_size() > pairs).then(|| pairs.saturating_sub(self.len.load(Relaxed)))
    }

    #[inline(never)]
    pub fn grow(&mut self) -> Result<(), Halt> {
        let larger = filled(self.next_size(), Default::default)?;
        let old = std::mem::replace(&mut self.pairs, larger);
        let entries = old.iter().flatten().map(Slot::read).filter(|(_, numbers)| numbers.proof > 0);
        self.len = entries.filter(|&(hash, numbers)| self.put(hash, numbers)).count().into();
        Ok(())
    }
}
