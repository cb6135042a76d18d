//! Several threads on one position.
//!
//! Every thread runs the same search with the same table, and puts off the moves that another is
//! busy with (the ABDADA scheme). The first to finish has the answer. Threads pass each other only
//! proven bounds, so timing changes the work and never the result.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use crate::algorithms::{ProvenMove, Searcher};
use crate::budget::Meter;
use crate::game::{Game, Score};
use crate::halt::Halt;
use crate::table::{NumberTable, RecentProofs, SharedTable};

/// A search this small is over before a thread has started, and so is growing a table this small.
const NODES_ALONE: u64 = 2000;
const BYTES_ALONE: usize = 1 << 18;
const STACK_BYTES_PER_PLY: usize = 16 << 10;

/// One null-window test.
pub(crate) struct Job<'a, G: Game> {
    pub game: &'a G,
    pub position: &'a G::Position,
    pub target: Score,
    pub ply: usize,
    /// For all threads together.
    pub recent_bytes: usize,
}

/// A test's result, and the root move that proved it.
type NullWindowResult<M> = Result<(Score, Option<ProvenMove<M>>), Halt>;

type NullWindow<G> = fn(
    &mut Team<G>,
    &Job<'_, G>,
    &mut Meter<'_>,
    Option<&mut NumberTable>,
) -> NullWindowResult<<G as Game>::Move>;

pub(crate) struct Team<G: Game> {
    pub table: SharedTable<G::Key>,
    threads: usize,
    null_window: NullWindow<G>,
}

/// What a solver needs to start a team. It is made where `G` is known to be `Sync`, so that nothing
/// else has to ask for that.
pub(crate) struct Plan<G: Game>(usize, NullWindow<G>);

impl<G: Game> Plan<G> {
    pub fn start(self, memory: usize) -> Team<G> {
        Team { table: SharedTable::new(memory), threads: self.0, null_window: self.1 }
    }
}

impl<G: Game> Team<G> {
    pub fn null_window(
        &mut self,
        job: &Job<'_, G>,
        meter: &mut Meter<'_>,
        numbers: Option<&mut NumberTable>,
    ) -> NullWindowResult<G::Move> {
        (self.null_window)(self, job, meter, numbers)
    }
}

impl<G: Game<Position: Sync, Move: Send, Key: Send> + Sync> Team<G> {
    pub fn plan(threads: usize) -> Plan<G> {
        Plan(threads, Self::search_and_grow)
    }

    fn search_and_grow(
        &mut self,
        job: &Job<'_, G>,
        meter: &mut Meter<'_>,
        numbers: Option<&mut NumberTable>,
    ) -> NullWindowResult<G::Move> {
        if let Some(numbers) = numbers {
            return self.proof_number(job, meter, numbers);
        }
        let mut is_small = true;
        loop {
            let result = match is_small {
                true => meter.ration(NODES_ALONE, |meter| search(&self.table, 1, job, meter)),
                false => self.search_together(job, meter),
            };
            match result {
                Err(Halt::Crowded) => self.grow()?,
                Err(Halt::Budget) if is_small => is_small = false,
                result => return result,
            }
        }
    }

    /// That search has one thread.
    fn proof_number(
        &mut self,
        job: &Job<'_, G>,
        meter: &mut Meter<'_>,
        numbers: &mut NumberTable,
    ) -> NullWindowResult<G::Move> {
        loop {
            let (mut access, mut listener) = (self.table.access(1), ());
            let mut searcher = Searcher::new(job.game, &mut access, meter, &mut listener);
            let (score, best) = (
                searcher.proof_number(numbers, job.position, job.target, job.ply),
                searcher.root_best,
            );
            drop(access);
            match score {
                Err(Halt::Crowded) => self.grow()?,
                score => return Ok((score?, best)),
            }
        }
    }

    fn search_together(
        &self,
        job: &Job<'_, G>,
        meter: &mut Meter<'_>,
    ) -> NullWindowResult<G::Move> {
        let (table, threads, done) = (&self.table, self.threads, Arc::new(AtomicBool::new(false)));
        let mut helpers = meter.split(threads, &done)?;
        let stack = STACK_BYTES_PER_PLY.saturating_mul(meter.max_depth()).clamp(8 << 20, 1 << 30);
        let results = on_threads(
            stack,
            &mut *meter,
            helpers.iter_mut().map(|helper| &mut helper.0),
            |meter| {
                // A panic in the game is held only until the other threads are told to stop.
                let result =
                    panic::catch_unwind(AssertUnwindSafe(|| search(table, threads, job, meter)));
                // A thread that has used its share of the nodes leaves the others to use theirs.
                if !matches!(result, Ok(Err(Halt::Budget))) {
                    done.store(true, Ordering::Relaxed);
                }
                result.unwrap_or_else(|cause| panic::resume_unwind(cause))
            },
        );
        meter.join(helpers);
        let urgency = |result: &NullWindowResult<G::Move>| match result {
            Err(Halt::Budget) => 0,
            Err(Halt::Crowded) => 1,
            Ok(_) => 2,
            Err(_) => 3,
        };
        results.into_iter().max_by_key(urgency).unwrap_or(Err(Halt::Budget))
    }

    fn grow(&mut self) -> Result<(), Halt> {
        let threads = if self.table.bytes() < BYTES_ALONE { 1 } else { self.threads };
        let (parts, size) = self.table.growth();
        let parts = Mutex::new(parts);
        let next = || parts.lock().ok()?.next();
        let work = |()| std::iter::from_fn(next).try_for_each(|part| part.grow(size).map(drop));
        on_threads(8 << 20, (), (1..threads).map(drop), work).into_iter().collect()
    }
}

fn search<G: Game>(
    table: &SharedTable<G::Key>,
    threads: usize,
    job: &Job<'_, G>,
    meter: &mut Meter<'_>,
) -> NullWindowResult<G::Move> {
    let (mut access, mut listener) = (table.access(threads), ());
    let mut recent = RecentProofs::new(&mut access, job.recent_bytes / threads);
    let mut searcher = Searcher::new(job.game, &mut recent, meter, &mut listener);
    Ok((searcher.null_window(job.position, job.target, job.ply)?, searcher.root_best))
}

/// Runs `work` on `own` here, and on each of `others` on a new thread, if the system grants one.
fn on_threads<T: Send, R: Send>(
    stack: usize,
    own: T,
    others: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    thread::scope(|scope| {
        let spawn =
            |item: T| thread::Builder::new().stack_size(stack).spawn_scoped(scope, || work(item));
        let spawned: Vec<_> = others.flat_map(spawn).collect();
        let own = work(own);
        let joined = spawned
            .into_iter()
            .map(|other| other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        joined.chain([own]).collect()
    })
}
