//! The transposition table for several threads.
//!
//! Whole keys cannot be written atomically, so each bucket has a lock. It lies beside the entries, where
//! it costs no extra trip to memory; a few locks for the whole table would bounce between the cores.
//!
//! The table cannot grow while it is shared. When it is crowded it halts the search, which then starts
//! again and soon finds its way back through what the table has kept.

use std::hash::Hash;
use std::ops::Deref;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::buckets::{self, Buckets, CROWDED, Holder};
use super::numbers::{NumberTable, Numbers};
use super::slots::Slots;
use super::store::{Entry, Mark, MemoryShares};
use crate::game::Bounds;
use crate::halt::Halt;

/// The table is in parts so that several threads can grow it.
const PARTS: usize = 4;
const MARKS: usize = 1024;

type Locked<K> = Mutex<Slots<K>>;
type Part<K> = Buckets<Locked<K>>;

/// Takes a lock even after a panic. One in a key's own methods leaves no entry half written.
#[inline]
pub(crate) fn lock<T>(locked: &Mutex<T>) -> MutexGuard<'_, T> {
    locked.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<K: Clone + Eq + Hash> Holder for Locked<K> {
    type Key = K;
    type Known = Bounds;

    #[inline]
    fn new(slots: Slots<K>) -> Self {
        Mutex::new(slots)
    }

    #[inline]
    fn read(&self) -> impl Deref<Target = Slots<K>> {
        lock(self)
    }
}

pub(crate) struct SharedTable<K> {
    parts: [Part<K>; PARTS],
    len: AtomicUsize,
    /// For each part.
    max_bytes: usize,
    max_buckets: usize,
    /// What the first free slots are filled with.
    first_key: Mutex<Option<K>>,
    pub numbers: NumberTable,
    /// Set by the thread that ran out of room for numbers.
    are_numbers_crowded: AtomicBool,
    /// Each is a hash, and a [`Mark`] in its lowest two bits.
    marks: Vec<AtomicU64>,
}

impl<K: Clone + Eq + Hash> SharedTable<K> {
    pub fn new(room: MemoryShares) -> Self {
        Self {
            parts: [const { Part::EMPTY }; PARTS],
            len: AtomicUsize::new(0),
            max_bytes: room.proofs / PARTS,
            max_buckets: Part::<K>::EMPTY.most_in(room.proofs / PARTS),
            first_key: Mutex::new(None),
            numbers: NumberTable::new(room.numbers),
            are_numbers_crowded: AtomicBool::new(false),
            marks: (0..MARKS).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.parts.iter().map(Part::bytes).sum::<usize>() + self.numbers.bytes()
    }

    /// The smallest part's, since the parts differ after memory was refused to some.
    fn buckets(&self) -> usize {
        self.parts.iter().map(Part::count).min().unwrap_or(0)
    }

    /// Makes room where a search found none. The slow part of that is returned as jobs, for any threads.
    pub fn growth(
        &mut self,
    ) -> Result<impl Iterator<Item = impl FnOnce() -> Result<(), Halt>>, Halt> {
        if self.buckets() < self.max_buckets {
            let fitting = self.parts.iter_mut().map(|part| part.remeasure(self.max_bytes));
            // Parts that have grown already, before memory was refused to another, cannot shrink.
            self.max_buckets = fitting.max().unwrap_or(0);
        }
        let count = self.buckets();
        let most = self.max_buckets;
        let mut is_wanted = count < most;
        if std::mem::take(self.are_numbers_crowded.get_mut()) {
            self.numbers.grow()?;
            is_wanted = false;
        } else if let Some(key) = lock(&self.first_key).take() {
            let mut empty = self.parts.iter_mut().filter(|part| part.count() == 0);
            empty.try_for_each(|part| part.start(most, &key))?;
            is_wanted = false;
        }
        let parts = self.parts.iter_mut().filter(move |part| is_wanted && part.count() == count);
        Ok(parts.map(move |part| move || part.grow(most)))
    }

    /// Adds a proof while no search runs.
    pub fn put_alone(&mut self, hash: u64, entry: Entry<K>) -> Result<(), Halt> {
        loop {
            let put = self.access(1).put(hash, entry.clone());
            if put != Err(Halt::Crowded) {
                return put;
            }
            self.growth()?.try_for_each(|job| job())?;
        }
    }

    /// The way in for one of so many `threads`.
    pub fn access(&self, threads: usize) -> Access<'_, K> {
        let count = self.buckets();
        let room = (CROWDED * PARTS * count).saturating_sub(self.len.load(Relaxed));
        let share = |room: Option<usize>| Share { added: 0, room: room.map(|room| room / threads) };
        Access {
            table: self,
            threads,
            proofs: share((count < self.max_buckets).then_some(room)),
            numbers: share(self.numbers.room()),
        }
    }

    #[inline]
    fn part(&self, hash: u64) -> &Part<K> {
        &self.parts[(hash >> 52) as usize % PARTS]
    }

    fn mark(&self, hash: u64) -> &AtomicU64 {
        &self.marks[(hash >> 32) as usize % MARKS]
    }
}

/// One thread's use of the table.
pub(crate) struct Access<'a, K> {
    table: &'a SharedTable<K>,
    threads: usize,
    proofs: Share,
    numbers: Share,
}

struct Share {
    added: usize,
    /// How many entries the thread may add before the table has to grow, if that can grow.
    room: Option<usize>,
}

impl Share {
    #[inline]
    fn count(&mut self, is_added: bool) -> Result<(), Halt> {
        self.added += usize::from(is_added);
        if self.room.is_some_and(|room| self.added >= room) { Err(Halt::Crowded) } else { Ok(()) }
    }
}

impl<K> Drop for Access<'_, K> {
    fn drop(&mut self) {
        self.table.len.fetch_add(self.proofs.added, Relaxed);
        self.table.numbers.len.fetch_add(self.numbers.added, Relaxed);
    }
}

impl<K: Clone + Eq + Hash> Access<'_, K> {
    #[inline]
    pub fn get(&self, hash: u64, key: &K) -> Bounds {
        self.table.part(hash).get(hash, key)
    }

    #[inline]
    pub fn expect(&self, hash: u64) {
        self.table.part(hash).expect(hash);
    }

    #[inline]
    pub fn put(&mut self, hash: u64, entry: Entry<K>) -> Result<(), Halt> {
        let Some((tags, slots)) = self.table.part(hash).bucket(hash) else {
            *lock(&self.table.first_key) = Some(entry.key);
            return self.proofs.count(false);
        };
        self.proofs.count(buckets::put(tags, lock(slots), hash, entry)?)
    }

    #[inline]
    pub fn numbers(&self, question: u64) -> Option<Numbers> {
        self.table.numbers.get(question)
    }

    #[inline]
    pub fn put_numbers(&mut self, question: u64, numbers: Numbers) -> Result<(), Halt> {
        let counted = self.numbers.count(self.table.numbers.put(question, numbers));
        counted.inspect_err(|_| self.table.are_numbers_crowded.store(true, Relaxed))
    }

    /// The table grows only between searches, when the stacks are empty.
    pub fn reserve(&mut self, stack_bytes: usize) -> usize {
        self.table.bytes().saturating_add(stack_bytes.saturating_mul(self.threads))
    }

    pub fn set_mark(&self, hash: u64, mark: Mark) {
        self.table.mark(hash).store(hash << 2 | mark as u64, Relaxed);
    }

    pub fn has_mark(&self, hash: u64, mark: Mark) -> bool {
        self.table.mark(hash).load(Relaxed) == hash << 2 | mark as u64
    }
}
