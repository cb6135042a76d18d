//! The proof and disproof numbers of questions that are still open.
//!
//! They only steer a search, and prove nothing. So unlike proofs they are filed under a hash alone, and
//! a collision or a lost entry costs only time.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::hash::scaled;
use super::memory::filled;
use crate::halt::Halt;

const FIRST_PAIRS: usize = 256;

/// About how many more positions have to be settled, to answer a question with yes and with no.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Numbers {
    pub proof: u32,
    pub disproof: u32,
}

/// Its proof number is 0 if it is free. A race between threads is as harmless as a collision.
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
    /// Whoever fills free slots counts them here.
    pub len: AtomicUsize,
    /// For the old and the new array together, while it grows.
    max_pairs: usize,
}

impl NumberTable {
    /// Allocates nothing until it grows.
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

    /// Says whether it took a free slot. Numbers grow with the work that they took, so the smaller make way.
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

    /// The same while no other thread has the table, so that it can grow.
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

    /// How many more entries it takes before it should grow, if it can grow.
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
