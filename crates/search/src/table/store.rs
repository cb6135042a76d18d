//! What every table holds, and what a search asks of one.

use std::num::NonZeroU8;

use super::numbers::Numbers;
use crate::game::Bounds;
use crate::halt::Halt;

/// The bytes for each use of a solver's memory cap.
#[derive(Clone, Copy, Default)]
pub(crate) struct Room {
    pub proofs: usize,
    /// For all threads together.
    pub recent: usize,
    pub numbers: usize,
    /// For a question that has a table of its own while it is asked.
    pub spare: usize,
}

impl Room {
    pub fn for_proofs(proofs: usize) -> Self {
        Self { proofs, ..Self::default() }
    }

    pub fn all(self) -> usize {
        self.proofs + self.recent + self.numbers + self.spare
    }
}

#[derive(Clone)]
pub(crate) struct Entry<K> {
    pub key: K,
    pub bounds: Bounds,
    /// The bit length of the node count that the proof took. A full bucket drops its cheapest.
    pub work: NonZeroU8,
}

impl<K> Entry<K> {
    #[inline]
    pub fn new(key: K, bounds: Bounds, nodes: u64) -> Self {
        Self { key, bounds, work: NonZeroU8::MIN.saturating_add((nodes | 1).ilog2() as u8) }
    }
}

/// Where a search keeps what it has proved.
pub(crate) trait ProofStore<K> {
    /// Do other threads search with the same memory?
    const SHARED: bool = false;

    fn get(&self, hash: u64, key: &K) -> Bounds;

    /// Says that [`get`](Self::get) will soon be called, so that several can wait for memory at once.
    fn expect(&self, hash: u64);

    /// Adds a proof to what is known under its key.
    fn put(&mut self, hash: u64, entry: Entry<K>) -> Result<(), Halt>;

    /// The same, for a proof that will be wanted again however cheap it was.
    #[inline]
    fn keep(&mut self, hash: u64, entry: Entry<K>) -> Result<(), Halt> {
        self.put(hash, entry)
    }

    /// Leaves so many bytes of its room to each thread's stack, and returns what it and the stacks hold together.
    fn reserve(&mut self, stack_bytes: usize) -> usize;

    /// How near to an answer a proof-number search last found a question.
    fn numbers(&self, question: u64) -> Option<Numbers>;

    fn put_numbers(&mut self, question: u64, numbers: Numbers) -> Result<(), Halt>;

    /// Tells other threads what this one is doing with a position.
    fn set_mark(&self, _hash: u64, _mark: Mark) {}

    fn has_mark(&self, _hash: u64, _mark: Mark) -> bool {
        false
    }
}

/// Word from one thread to the others. It only steers them, so a lost mark does no harm.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    Left,
    Busy,
    Settled,
}
