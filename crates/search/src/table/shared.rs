//! The transposition table for several threads.
//!
//! Whole keys cannot be written atomically, so each slot has a lock. It lies beside its entry, where
//! it costs no extra trip to memory; a few locks for the whole table would bounce between the cores.
//!
//! The table cannot grow while it is shared. When it is crowded it halts the search, which then starts
//! again and soon finds its way back through what the table has kept.

use std::hash::Hash;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::buckets::{Buckets, CROWDED, Slot, next_size};
use super::store::{Entry, ProofStore};
use crate::game::Bounds;
use crate::halt::Halt;

/// The table is in parts so that several threads can grow it.
const PARTS: usize = 16;
const BUSY_SLOTS: usize = 1024;

type Locked<K> = Mutex<Option<Entry<K>>>;
type Part<K> = Buckets<Locked<K>>;

/// A panic can lose an entry, but cannot leave a wrong one.
#[inline]
fn lock<K>(slot: &Locked<K>) -> MutexGuard<'_, Option<Entry<K>>> {
    slot.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<K: Eq + Hash> Slot for Locked<K> {
    type Key = K;

    #[inline]
    fn new(entry: Option<Entry<K>>) -> Self {
        Mutex::new(entry)
    }

    fn into_entry(self) -> Option<Entry<K>> {
        self.into_inner().ok()?
    }

    #[inline]
    fn read<T>(&self, read: impl FnOnce(&Entry<K>) -> Option<T>) -> Option<T> {
        lock(self).as_ref().and_then(read)
    }
}

pub(crate) struct SharedTable<K> {
    parts: Vec<Part<K>>,
    len: AtomicUsize,
    pub max_bytes: usize,
    /// Hashes of positions being searched. It only orders moves, so a lost mark does no harm.
    busy: Vec<AtomicU64>,
}

impl<K: Eq + Hash> SharedTable<K> {
    pub fn new(max_bytes: usize) -> Self {
        Self {
            parts: (0..PARTS).map(|_| Part::EMPTY).collect(),
            len: AtomicUsize::new(0),
            max_bytes,
            busy: (0..BUSY_SLOTS).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.max_bytes);
    }

    pub fn bytes(&self) -> usize {
        self.parts.iter().map(Part::bytes).sum()
    }

    /// The smallest part's, since the parts differ after memory was refused to some.
    fn buckets(&self) -> usize {
        self.parts.iter().map(Part::count).min().unwrap_or(0)
    }

    fn next_size(&self) -> Option<usize> {
        next_size(self.buckets(), self.max_bytes / PARTS / Part::<K>::BYTES_EACH)
    }

    /// The parts that should grow, and to what size.
    pub fn growth(&mut self) -> (impl Iterator<Item = &mut Part<K>>, usize) {
        let size = self.next_size().unwrap_or(0);
        (self.parts.iter_mut().filter(move |part| part.count() < size), size)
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

impl<K: Eq + Hash> ProofStore<K> for Access<'_, K> {
    const SHARED: bool = true;

    #[inline]
    fn get(&self, hash: u64, key: &K) -> Bounds {
        self.table.part(hash).get(hash, key)
    }

    #[inline]
    fn put(&mut self, hash: u64, entry: Entry<K>) -> Result<(), Halt> {
        let part = self.table.part(hash);
        let merge = |_, slot: &Locked<K>| {
            lock(slot)
                .as_mut()
                .filter(|known| known.key == entry.key)
                .map(|known| known.merge(&entry))
        };
        if let Some(merged) = part.find(hash, merge) {
            return merged;
        }
        if let Some(((bucket, slot), was_free)) = part.claim(hash) {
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
