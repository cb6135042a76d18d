//! The transposition table that several threads share.
//!
//! A full key cannot be written atomically, so each bucket has its own lock. The lock is stored next to the bucket's
//! entries, so taking the lock causes no extra cache miss. Sharing a few locks among all buckets would be slower,
//! because the cache lines of those locks would bounce between cores.
//!
//! The table cannot grow while threads are using it. When the table gets too full, it stops the search with
//! `Halt::Crowded`. The search restarts after the table has grown. Little work is lost, because the restarted search
//! finds its earlier results in the table.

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

/// The number of *parts*, which are independent sub-tables. Splitting the table lets several threads grow it in
/// parallel.
const PARTS: usize = 4;
const MARKS: usize = 1024;

type Locked<K> = Mutex<Slots<K>>;
type Part<K> = Buckets<Locked<K>>;

/// Locks a mutex, ignoring poisoning.
///
/// A method of the key type, such as `eq`, may panic while a bucket is locked. Ignoring the poison is safe, because
/// such a panic never leaves an entry half written.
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
    /// The memory limit of each sub-table in `parts`.
    max_bytes: usize,
    max_buckets: usize,
    /// A sample key, which `put` saves if the table has no buckets yet. `growth` needs a key to allocate the first
    /// buckets, because even a free slot must contain some key.
    first_key: Mutex<Option<K>>,
    pub numbers: NumberTable,
    /// Set when a thread runs out of room in `numbers`. It tells `growth` to grow `numbers` instead of `parts`.
    are_numbers_crowded: AtomicBool,
    /// A small hash table through which threads tell each other which positions they are searching. Each element is a
    /// position's hash shifted left by two bits, with a [`Mark`] in the two low bits.
    marks: Vec<AtomicU64>,
}

impl<K: Clone + Eq + Hash> SharedTable<K> {
    pub fn new(room: MemoryShares) -> Self {
        Self {
            parts: [const { Part::EMPTY }; PARTS],
            len: AtomicUsize::new(0),
            max_bytes: room.proofs / PARTS,
            max_buckets: Part::<K>::EMPTY.buckets_that_fit(room.proofs / PARTS),
            first_key: Mutex::new(None),
            numbers: NumberTable::new(room.numbers),
            are_numbers_crowded: AtomicBool::new(false),
            marks: (0..MARKS).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.parts.iter().map(Part::bytes).sum::<usize>() + self.numbers.bytes()
    }

    /// Returns the number of buckets in the smallest sub-table. The sub-tables differ in size only after an allocation
    /// has failed.
    fn buckets(&self) -> usize {
        self.parts.iter().map(Part::count).min().unwrap_or(0)
    }

    /// Grows the table after a search has stopped with `Halt::Crowded`, which means that the table is too full.
    ///
    /// Doubling the sub-tables in `parts` is slow, so this method does not do that itself. It returns one closure for
    /// each sub-table that needs doubling. The caller must run the closures, and may do so on any threads.
    pub fn growth(
        &mut self,
    ) -> Result<impl Iterator<Item = impl FnOnce() -> Result<(), Halt>>, Halt> {
        if self.buckets() < self.max_buckets {
            let fitting = self.parts.iter_mut().map(|part| part.remeasure(self.max_bytes));
            // The sub-tables may differ in size, if one grew and then the allocation for another failed. Use the
            // largest of their limits, because a sub-table cannot shrink.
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

    /// Stores `entry` while no search is running, and grows the table if needed.
    pub fn put_alone(&mut self, hash: u64, entry: Entry<K>) -> Result<(), Halt> {
        loop {
            let put = self.access(1).put(hash, entry.clone());
            if put != Err(Halt::Crowded) {
                return put;
            }
            self.growth()?.try_for_each(|job| job())?;
        }
    }

    /// Returns the `Access` through which one thread uses the table. If the table can take `room` more entries before
    /// it must grow, this thread may add `room / threads` of them.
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

/// One thread's access to a [`SharedTable`]. The thread counts its new entries here. Dropping the `Access` adds that
/// count to the table's total.
pub(crate) struct Access<'a, K> {
    table: &'a SharedTable<K>,
    threads: usize,
    proofs: Share,
    numbers: Share,
}

/// One thread's quota of new entries.
struct Share {
    added: usize,
    /// The number of entries that the thread may add before the table must grow, or `None` if the table is at its
    /// maximum size.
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
    pub fn prefetch(&self, hash: u64) {
        self.table.part(hash).prefetch(hash);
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

    /// Returns the table's size in bytes, plus `stack_bytes` for each thread's call stack.
    ///
    /// Unlike the single-threaded table, this table need not set memory aside for the stacks. It grows only between
    /// searches, when the stacks are empty.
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
