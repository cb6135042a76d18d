//! Several threads on one position.
//!
//! Every thread runs the same search with the same table, and puts off the moves that another is
//! busy with (the ABDADA scheme). The first to finish has the answer. Threads pass each other only
//! proven bounds, so timing changes the work and never the result.

use std::hash::Hash;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

use crate::error::Halt;
use crate::meter::Meter;
use crate::table::{Memory, Table};
use crate::walk::{Proof, Walk};
use crate::{Bounds, Game, Score};

const SHARDS: usize = 256;
const BUSY_SLOTS: usize = 1024;
/// A search this small is over before a thread has started.
const NODES_ALONE: u64 = 2000;
const STACK_BYTES_PER_PLY: usize = 16 << 10;

/// On its own cache line, so that a lock does not slow its neighbour.
#[repr(align(64))]
struct Shard<K>(Mutex<Table<K>>);

/// Whole keys cannot be written atomically, so each part of the table has a lock.
pub(crate) struct SharedTable<K> {
    shards: Vec<Shard<K>>,
    /// Hashes of positions being searched. It only orders moves, so a lost mark does no harm.
    busy: Vec<AtomicU64>,
}

impl<K: Eq + Hash> SharedTable<K> {
    pub fn new(max_bytes: usize) -> Self {
        Self {
            shards: (0..SHARDS)
                .map(|_| Shard(Mutex::new(Table::new(max_bytes / SHARDS))))
                .collect(),
            busy: (0..BUSY_SLOTS).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    pub fn clear(&self) {
        (0..SHARDS).for_each(|shard| self.lock(shard).clear());
    }

    pub fn bytes(&self) -> usize {
        (0..SHARDS).map(|shard| self.lock(shard).bytes()).sum()
    }

    #[inline]
    fn lock(&self, shard: usize) -> MutexGuard<'_, Table<K>> {
        // A panic can lose entries, but cannot leave a wrong one.
        self.shards[shard % SHARDS].0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn mark(&self, hash: u64) -> &AtomicU64 {
        &self.busy[(hash >> 32) as usize % BUSY_SLOTS]
    }
}

impl<K: Eq + Hash> Memory<K> for &SharedTable<K> {
    const SHARED: bool = true;

    #[inline]
    fn get(&self, hash: u64, key: &K) -> Bounds {
        self.lock((hash >> 32) as usize).get(hash, key)
    }

    #[inline]
    fn put(&mut self, hash: u64, key: K, proved: Bounds, nodes: u64) -> Result<(), Halt> {
        self.lock((hash >> 32) as usize).put(hash, key, proved, nodes)
    }

    fn set_busy(&self, hash: u64, busy: bool) {
        self.mark(hash).store(if busy { hash | 1 } else { 0 }, Ordering::Relaxed);
    }

    fn is_busy(&self, hash: u64) -> bool {
        self.mark(hash).load(Ordering::Relaxed) == hash | 1
    }
}

/// One null-window test for a team.
pub(crate) struct Job<'a, G: Game> {
    pub game: &'a G,
    pub table: &'a SharedTable<G::Key>,
    pub position: &'a G::Position,
    pub target: Score,
    pub ply: usize,
}

/// A test's result, and the root move that proved it.
pub(crate) type Finding<M> = Result<(Score, Option<Proof<M>>), Halt>;

impl<G: Game> Job<'_, G> {
    fn run(&self, meter: &mut Meter<'_>) -> Finding<G::Move> {
        let (mut table, mut record) = (self.table, ());
        let mut walk = Walk::new(self.game, &mut table, meter, &mut record);
        Ok((walk.test(self.position, self.target, self.ply)?, walk.root_best))
    }
}

type Run<G> = fn(&Job<'_, G>, usize, &mut Meter<'_>) -> Finding<<G as Game>::Move>;

pub(crate) struct Team<G: Game> {
    threads: usize,
    /// Chosen where `G` is known to be `Sync`, so that nothing else has to ask for that.
    run: Run<G>,
}

impl<G: Game> Team<G> {
    pub fn new(threads: usize) -> Self
    where
        G: Sync,
        G::Position: Sync,
        G::Move: Send,
        G::Key: Send,
    {
        Self { threads, run: run_together }
    }

    pub fn test(&self, job: &Job<'_, G>, meter: &mut Meter<'_>) -> Finding<G::Move> {
        match meter.ration(NODES_ALONE, |meter| job.run(meter)) {
            Err(Halt::Budget) => (self.run)(job, self.threads, meter),
            finding => finding,
        }
    }
}

fn run_together<G>(job: &Job<'_, G>, threads: usize, meter: &mut Meter<'_>) -> Finding<G::Move>
where
    G: Game + Sync,
    G::Position: Sync,
    G::Move: Send,
    G::Key: Send,
{
    let done = Arc::new(AtomicBool::new(false));
    let mut helpers = meter.split(threads, &done)?;
    let stack = STACK_BYTES_PER_PLY.saturating_mul(meter.max_depth()).clamp(8 << 20, 1 << 30);
    let work = |meter: &mut Meter<'_>| -> Finding<G::Move> {
        let finding = job.run(meter);
        // A thread that has used its share of the nodes leaves the others to use theirs.
        if !matches!(finding, Err(Halt::Budget)) {
            done.store(true, Ordering::Relaxed);
        }
        finding
    };
    let finding = thread::scope(|scope| {
        // A thread that the system refuses is done without.
        let spawned: Vec<_> = (helpers.iter_mut())
            .filter_map(|meter| {
                thread::Builder::new().stack_size(stack).spawn_scoped(scope, || work(meter)).ok()
            })
            .collect();
        let mut finding = work(meter);
        for helper in spawned {
            let other = helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
            if matches!(finding, Err(Halt::Budget)) {
                finding = other;
            }
        }
        finding
    });
    meter.join(helpers);
    finding
}
