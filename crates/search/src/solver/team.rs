//! Several threads on one position.
//!
//! Every thread runs the same search with the same table, and puts off the moves that another is
//! busy with (the ABDADA scheme). The first to finish has the answer. Threads pass each other only
//! proven bounds, so timing changes the work and never the result.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use crate::algorithms::{Found, Notes, Task, Turns};
use crate::budget::{FOR_THE_GAME, Meter};
use crate::game::Game;
use crate::halt::Halt;
use crate::table::{Room, SharedTable};
use crate::tabulation::Threads;

/// A search this small is over before a thread has started, and so is growing a table this small.
const NODES_ALONE: u64 = 2000;
const BYTES_ALONE: usize = 1 << 18;

/// The caller's notes, and those of the other threads.
type AllNotes<'a, G> = (&'a mut Notes<G>, &'a mut Vec<Notes<G>>);

type Search<G> = fn(
    &mut Team<G>,
    &G,
    &Task<'_, <G as Game>::Position>,
    &mut Option<Turns>,
    &mut Meter<'_>,
    AllNotes<'_, G>,
) -> Found<<G as Game>::Move>;

pub(crate) struct Team<G: Game> {
    pub table: SharedTable<G::Key>,
    plan: Plan<G>,
    recent_bytes_each: usize,
}

/// What a solver needs to start a team. It is made where `G` is known to be `Sync`, so that nothing
/// else has to ask for that.
pub(crate) struct Plan<G: Game>(Threads<G>, Search<G>);

impl<G: Game> Clone for Plan<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Plan<G> {}

impl<G: Game> Plan<G> {
    pub fn threads(self) -> usize {
        self.0.0
    }

    pub fn start(self, room: Room) -> Team<G> {
        Team {
            table: SharedTable::new(room),
            plan: self,
            recent_bytes_each: room.recent / self.threads(),
        }
    }
}

impl<G: Game> Team<G> {
    pub fn threads(&self) -> Threads<G> {
        self.plan.0
    }

    /// One null-window test, by a hinted algorithm.
    pub fn search(
        &mut self,
        game: &G,
        task: &Task<'_, G::Position>,
        turns: &mut Option<Turns>,
        meter: &mut Meter<'_>,
        notes: AllNotes<'_, G>,
    ) -> Found<G::Move> {
        (self.plan.1)(self, game, task, turns, meter, notes)
    }
}

impl<G: Game<Position: Sync, Move: Send, Key: Send> + Sync> Team<G> {
    pub fn plan(threads: usize) -> Plan<G> {
        Plan((threads, Self::on_each_thread), Self::search_and_grow)
    }

    fn on_each_thread(game: &G, threads: usize, work: &(dyn Fn(&G) + Sync)) {
        on_threads((), (1..threads).map(drop), |()| work(game));
    }

    fn search_and_grow(
        &mut self,
        game: &G,
        task: &Task<'_, G::Position>,
        turns: &mut Option<Turns>,
        meter: &mut Meter<'_>,
        (notes, helpers): AllNotes<'_, G>,
    ) -> Found<G::Move> {
        // Once a call has needed its helpers, its next search most likely does too.
        let nodes_alone = if helpers.is_empty() { NODES_ALONE } else { NODES_ALONE / 8 };
        let alone_until = meter.stats.nodes + nodes_alone;
        loop {
            let nodes_alone = alone_until.saturating_sub(meter.stats.nodes);
            let found = if nodes_alone > 0 {
                meter.ration(nodes_alone, |meter| {
                    notes
                        .searcher(game, &mut self.table.access(1), meter, &mut ())
                        .run_hinted(task, turns)
                })
            } else {
                helpers.resize_with(self.plan.threads() - 1, || {
                    notes.for_helper(self.recent_bytes_each)
                });
                self.search_together(game, task, turns, meter, (notes, helpers))
            };
            let goes_on = match found.0 {
                Err(Halt::Crowded) => self.grow(),
                // Nodes may be left: this thread's turn alone is over, or the system refused a helper its thread.
                Err(Halt::Budget) => meter.check(),
                _ => return found,
            };
            if let Err(halt) = goes_on {
                return (Err(halt), None);
            }
        }
    }

    fn search_together(
        &self,
        game: &G,
        task: &Task<'_, G::Position>,
        turns: &mut Option<Turns>,
        meter: &mut Meter<'_>,
        (notes, helpers): AllNotes<'_, G>,
    ) -> Found<G::Move> {
        let (table, threads, done) =
            (&self.table, self.plan.threads(), Arc::new(AtomicBool::new(false)));
        let mut meters = match meter.split(threads, &done) {
            Ok(meters) => meters,
            Err(halt) => return (Err(halt), None),
        };
        let mut helpers_turns = vec![*turns; threads - 1];
        let results = on_threads(
            ((&mut *meter, notes), turns),
            meters.iter_mut().map(|meter| &mut meter.0).zip(helpers).zip(&mut helpers_turns),
            |((meter, notes), turns)| {
                // A panic in the game is held only until the other threads are told to stop.
                let found = panic::catch_unwind(AssertUnwindSafe(|| {
                    notes
                        .searcher(game, &mut table.access(threads), meter, &mut ())
                        .run_hinted(task, turns)
                }));
                // A thread that has used its share of the nodes leaves the others to use theirs.
                if !matches!(found, Ok((Err(Halt::Budget), _))) {
                    done.store(true, Ordering::Relaxed);
                }
                found.unwrap_or_else(|cause| panic::resume_unwind(cause))
            },
        );
        meter.join(meters);
        let urgency = |(result, _): &Found<G::Move>| match result {
            Err(Halt::Budget) => 0,
            Err(Halt::Crowded) => 1,
            Ok(_) => 2,
            Err(_) => 3,
        };
        results.into_iter().max_by_key(urgency).unwrap_or((Err(Halt::Budget), None))
    }

    fn grow(&mut self) -> Result<(), Halt> {
        let threads = if self.table.bytes() < BYTES_ALONE { 1 } else { self.plan.threads() };
        let jobs = Mutex::new(self.table.growth()?);
        let next = || jobs.lock().ok()?.next();
        let work = |()| std::iter::from_fn(next).try_for_each(|job| job());
        on_threads((), (1..threads).map(drop), work).into_iter().collect()
    }
}

/// Runs `work` on `own` here, and on each of `others` on a new thread, if the system grants one.
fn on_threads<T: Send, R: Send>(
    own: T,
    others: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    thread::scope(|scope| {
        let spawn = |item: T| {
            thread::Builder::new().stack_size(FOR_THE_GAME).spawn_scoped(scope, || work(item))
        };
        let spawned: Vec<_> = others.flat_map(spawn).collect();
        let own = work(own);
        let joined = spawned
            .into_iter()
            .map(|other| other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        joined.chain([own]).collect()
    })
}
