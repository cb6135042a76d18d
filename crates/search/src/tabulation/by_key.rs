//! A compact hash map from a position's key to the position's *number*, which is its index in the arrays of results.
//!
//! In a standard hash map, up to half of the slots are empty, and inserting a key costs two cache misses. This map
//! stores the keys densely in a `Vec`. A separate hash table with linear probing points into that `Vec`, and needs only
//! four bytes for each slot.

use std::hash::Hash;

use super::memory::FreeBytes;
use crate::halt::Halt;
use crate::heap::heap_bytes;
use crate::transposition::hash_of;

const EMPTY: u32 = 0;
const MIN_SLOTS: usize = 16;

pub(super) struct ByKey<K> {
    /// Each key and its number, in the order in which they were added.
    keys: Vec<(K, u32)>,
    /// The hash table, whose length is a power of two.
    ///
    /// The slot for `keys[i]` holds `tag | (i + 1)`. If there are 2ⁿ slots, `i + 1` takes the low `n` bits. The *tag*
    /// takes the remaining bits, and is part of the key's hash. A look-up compares the tags first, so it seldom has to
    /// read a key that does not match.
    slots: Vec<u32>,
    /// The total heap memory that the keys own.
    heap_bytes: usize,
}

/// The result of looking up a key in `slots`.
struct Probe {
    /// The slot that refers to the key, or else the empty slot where the key would be inserted.
    slot: usize,
    /// The key's index in `keys`, or `None` if the key is not in the map.
    place: Option<usize>,
    /// The part of the key's hash that is stored in its slot.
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

    /// Returns the number that is stored for `key`. If the key is new, this inserts it with the number `next`, and
    /// returns `next`.
    #[inline]
    pub fn find_or_add(&mut self, key: K, next: u32, free: &mut FreeBytes) -> Result<u32, Halt> {
        // Keep at least a quarter of the slots empty, so that probe sequences stay short.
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

    /// Removes the most recently added key.
    ///
    /// With linear probing, emptying a slot can hide a key whose probe sequence passes through that slot. That cannot
    /// happen here, because all the other keys were inserted while this key's slot was still empty.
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

    /// Stores `place`, a key's index in `keys`, in the empty slot that `probe` found.
    #[inline]
    fn fill(&mut self, probe: Probe, place: usize) {
        self.slots[probe.slot] = probe.tag | (place as u32 + 1);
    }

    #[cold]
    fn grow(&mut self, free: &mut FreeBytes) -> Result<(), Halt> {
        let slot_count = (2 * self.slots.len()).max(MIN_SLOTS);
        free.lengthen(&mut self.slots, slot_count, EMPTY)?;
        self.slots.fill(EMPTY);
        for place in 0..self.keys.len() {
            self.fill(self.probe(&self.keys[place].0), place);
        }
        Ok(())
    }
}
