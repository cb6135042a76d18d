//! Finds a position's number by its key.
//!
//! A hash map from keys to numbers would do, but up to half of its slots are empty, and a new key costs it two cache misses.
//! Here the keys lie in a list, and a hash table with linear probing holds only four bytes for each.

use std::hash::Hash;

use super::memory::FreeBytes;
use crate::halt::Halt;
use crate::heap::heap_bytes;
use crate::transposition::hash_of;

const EMPTY: u32 = 0;
const FEWEST_SLOTS: usize = 16;

pub(super) struct ByKey<K> {
    /// Each key and its number, in the order in which they were added.
    keys: Vec<(K, u32)>,
    /// Their count is a power of two. The low bits of a slot hold one more than a key's place in `keys`. The bits that this
    /// leaves free hold a part of the key's hash, so that other keys seldom have to be compared.
    slots: Vec<u32>,
    /// What the keys own on the heap.
    heap_bytes: usize,
}

/// Where the probe for a key has ended.
struct Probe {
    slot: usize,
    /// The key's place in `keys`. If it has none, the slot is empty.
    place: Option<usize>,
    /// The part of the key's hash that a slot holds.
    tag: u32,
}

impl<K: Eq + Hash> ByKey<K> {
    pub fn new() -> Self {
        Self { keys: Vec::new(), slots: Vec::new(), heap_bytes: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.keys.capacity() * size_of::<(K, u32)>()
            + size_of_val(&self.slots[..])
            + self.heap_bytes
    }

    #[inline]
    pub fn find(&self, key: &K) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        let (_, number) = self.keys[self.probe(key).place?];
        Some(number as usize)
    }

    /// The number of the `key`. One that is new gets the number `next`.
    #[inline]
    pub fn find_or_add(&mut self, key: K, next: u32, free: &mut FreeBytes) -> Result<u32, Halt> {
        // Probes stay short while a quarter of the slots are empty.
        if self.keys.len() >= self.slots.len() / 4 * 3 {
            self.grow(free)?;
        }
        let probe = self.probe(&key);
        if let Some(place) = probe.place {
            return Ok(self.keys[place].1);
        }
        let key_bytes = heap_bytes(&key);
        free.exchange(0, key_bytes)?;
        self.heap_bytes += key_bytes;
        free.push(&mut self.keys, (key, next))?;
        self.fill(probe, self.keys.len() - 1);
        Ok(next)
    }

    /// Takes out the key that was added last. No other key's probe passes its slot, so the slot can simply be emptied.
    pub fn remove_last(&mut self) {
        if let Some((key, _)) = self.keys.last() {
            let slot = self.probe(key).slot;
            self.heap_bytes -= heap_bytes(key);
            self.slots[slot] = EMPTY;
            self.keys.pop();
        }
    }

    #[inline]
    fn probe(&self, key: &K) -> Probe {
        let hash = hash_of(key);
        let low_bits = (self.slots.len() - 1) as u32;
        let tag = hash as u32 & !low_bits;
        let mut slot = (hash >> 32) as usize & low_bits as usize;
        while self.slots[slot] != EMPTY {
            let place = (self.slots[slot] & low_bits) as usize - 1;
            if self.slots[slot] & !low_bits == tag && self.keys[place].0 == *key {
                return Probe { slot, place: Some(place), tag };
            }
            slot = (slot + 1) & low_bits as usize;
        }
        Probe { slot, place: None, tag }
    }

    /// Puts a key's `place` in the empty slot where its `probe` has ended.
    #[inline]
    fn fill(&mut self, probe: Probe, place: usize) {
        self.slots[probe.slot] = probe.tag | (place as u32 + 1);
    }

    #[cold]
    fn grow(&mut self, free: &mut FreeBytes) -> Result<(), Halt> {
        let slot_count = (2 * self.slots.len()).max(FEWEST_SLOTS);
        free.lengthen(&mut self.slots, slot_count, EMPTY)?;
        self.slots.fill(EMPTY);
        for place in 0..self.keys.len() {
            self.fill(self.probe(&self.keys[place].0), place);
        }
        Ok(())
    }
}
