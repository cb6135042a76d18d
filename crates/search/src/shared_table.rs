//! The transposition table for several threads.
//!
//! Whole keys cannot be written atomically, so each slot has a lock. It lies beside its entry, where
//! it costs no extra trip to memory; a few locks for the whole table would bounce between the cores.
//! Tags are read and written without one. A race on them can lose an entry, but cannot make one wrong.
//!
//! The table cannot grow while it is shared. When it is crowded it halts the search, which then starts
//! again and soon finds its way back through what the table has kept.

use std::hash::Hash;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::Bounds;
use crate::bucket::{
    CROWDED, Entry, SLOTS, bucket_of, filled, matching, next_size, tagged, vacancy,
};
use crate::error::Halt;
use crate::hash::hash_of;
use crate::prefetch::prefetch;
use crate::table::Memory;

/// The table is in parts so that several threads can grow it.
const PARTS: usize = 16;
const BUSY_SLOTS: usize = 1024;

type Slot<K> = Mutex<Option<Entry<K>>>;

pub(crate) struct SharedTable<K> {
    parts: Vec<Part<K>>,
    len: AtomicUsize,
    pub max_bytes: usize,
    /// Hashes of positions being searched. It only orders moves, so a lost mark does no harm.
    busy: Vec<AtomicU64>,
}

pub(crate) struct Part<K> {
    tags: Vec<AtomicU64>,
    slots: Vec<[Slot<K>; SLOTS]>,
}

impl<K: Eq + Hash> SharedTable<K> {
    const BUCKET_BYTES: usize = size_of::<u64>() + SLOTS * size_of::<Slot<K>>();

    pub fn new(max_bytes: usize) -> Self {
        Self {
            parts: (0..PARTS).map(|_| Part { tags: Vec::new(), slots: Vec::new() }).collect(),
            len: AtomicUsize::new(0),
            max_bytes,
            busy: (0..BUSY_SLOTS).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.max_bytes);
    }

    pub fn bytes(&self) -> usize {
        self.parts.iter().map(|part| part.tags.len() * Self::BUCKET_BYTES).sum()
    }

    /// The smallest part's, since the parts differ after memory was refused to some.
    fn buckets(&self) -> usize {
        self.parts.iter().map(|part| part.tags.len()).min().unwrap_or(0)
    }

    fn next_size(&self) -> Option<usize> {
        next_size(self.buckets(), self.max_bytes / PARTS / Self::BUCKET_BYTES)
    }

    /// The parts, and the size that each should grow to.
    pub fn growth(&mut self) -> (&mut [Part<K>], usize) {
        let size = self.next_size().unwrap_or(0);
        (&mut self.parts, size)
    }

    /// The way in for one of so many `threads`.
    pub fn access(&self, threads: usize) -> Access<'_, K> {
        let room = (CROWDED * PARTS * self.buckets()).saturating_sub(self.len.load(Relaxed));
        Access { table: self, added: 0, room: self.next_size().map(|_| room / threads) }
    }

    #[inline]
    fn part(&self, hash: u64) -> &Part<K> {
        &self.parts[(hash >> 32) as usize % PARTS]
    }

    fn mark(&self, hash: u64) -> &AtomicU64 {
        &self.busy[(hash >> 32) as usize % BUSY_SLOTS]
    }
}

/// A panic can lose an entry, but cannot leave a wrong one.
#[inline]
fn lock<K>(slot: &Slot<K>) -> MutexGuard<'_, Option<Entry<K>>> {
    slot.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<K: Eq + Hash> Part<K> {
    /// Applies `action` to the entry under `key`, if there is one.
    #[inline]
    fn with<T>(&self, hash: u64, key: &K, action: impl Fn(&mut Entry<K>) -> T) -> Option<T> {
        let bucket = bucket_of(hash, self.tags.len());
        let slots = self.slots.get(bucket)?;
        prefetch(slots);
        matching(self.tags[bucket].load(Relaxed), hash).find_map(|slot| {
            lock(&slots[slot]).as_mut().filter(|entry| entry.key == *key).map(&action)
        })
    }

    /// Claims a slot for a new entry, and says whether it was free.
    #[inline]
    fn claim(&self, hash: u64) -> Option<(usize, usize, bool)> {
        let bucket = bucket_of(hash, self.tags.len());
        let tags = self.tags.get(bucket)?.load(Relaxed);
        let work = |slot: usize| lock(&self.slots[bucket][slot]).as_ref().map(|entry| entry.work);
        let (slot, was_free) = vacancy(tags, work);
        self.tags[bucket].store(tagged(tags, slot, hash), Relaxed);
        Some((bucket, slot, was_free))
    }

    pub fn grow(&mut self, buckets: usize) -> Result<(), Halt> {
        if buckets <= self.tags.len() {
            return Ok(());
        }
        let tags = filled(buckets, AtomicU64::default)?;
        let slots = filled(buckets, || [const { Mutex::new(None) }; SLOTS])?;
        let old = std::mem::replace(self, Self { tags, slots });
        for entry in old.slots.into_iter().flatten().filter_map(|slot| slot.into_inner().ok()?) {
            if let Some((bucket, slot, _)) = self.claim(hash_of(&entry.key)) {
                self.slots[bucket][slot] = Mutex::new(Some(entry));
            }
        }
        Ok(())
    }
}

/// One thread's use of the table.
pub(crate) struct Access<'a, K> {
    table: &'a SharedTable<K>,
    added: usize,
    /// How many entries it may add before the table has to grow, if that can grow.
    room: Option<usize>,
}

impl<K> Drop for Access<'_, K> {
    fn drop(&mut self) {
        self.table.len.fetch_add(self.added, Relaxed);
    }
}

impl<K: Eq + Hash> Memory<K> for Access<'_, K> {
    const SHARED: bool = true;

    #[inline]
    fn get(&self, hash: u64, key: &K) -> Bounds {
        self.table.part(hash).with(hash, key, |entry| entry.bounds).unwrap_or(Bounds::ANY)
    }

    #[inline]
    fn put(&mut self, hash: u64, entry: Entry<K>) -> Result<(), Halt> {
        let part = self.table.part(hash);
        if let Some(merged) = part.with(hash, &entry.key, |known| known.merge(&entry)) {
            return merged;
        }
        if let Some((bucket, slot, was_free)) = part.claim(hash) {
            *lock(&part.slots[bucket][slot]) = Some(entry);
            self.added += usize::from(was_free);
        }
        if self.room.is_some_and(|room| self.added >= room) { Err(Halt::Crowded) } else { Ok(()) }
    }

    fn set_busy(&self, hash: u64, busy: bool) {
        self.table.mark(hash).store(if busy { hash | 1 } else { 0 }, Relaxed);
    }

    fn is_busy(&self, hash: u64) -> bool {
        self.table.mark(hash).load(Relaxed) == hash | 1
    }
}
