//! Several threads on one position.
//!
//! Every thread runs the same search with the same table, and puts off the moves that another is
//! busy with (the ABDADA scheme). The first to finish has the answer. Threads pass each other only
//! proven bounds, so timing changes the work and never the result.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use crate::algorithms::{Found, Task, ThreadState, Turns};
use crate::budget::Meter;
use crate::game::{Game, Score};
use crate::halt::Halt;
use crate::tabulation::{Tabulation, Threads};
use crate::threads::on_threads;
use crate::transposition::{Main, MemoryShares, SharedTable, lock};

/// A search this small is over before a thread has started, and so is growing a table this small.
const NODES_ALONE: u64 = 2000;
const BYTES_ALONE: usize = 1 << 18;

/// The calling thread's state, and those of the other threads.
type ThreadStates<'a, G> = (&'a mut ThreadState<G>, &'a mut Vec<ThreadState<G>>);

/// The game, and any values that the caller gave to the builder.
type GameAndValues<'a, G> = (&'a G, Option<&'a Tabulation<<G as Game>::Key>>);

type TeamSearch<G> = fn(
    &mut Team<G>,
    GameAndValues<'_, G>,
    &Task<'_, <G as Game>::Position>,
    &mut Option<Turns>,
    &mut Meter<'_>,
    ThreadStates<'_, G>,
) -> Found<<G as Game>::Move>;

pub(crate) struct Team<G: Game> {
    pub table: SharedTable<G::Key>,
    pub plan: TeamSetup<G>,
    recent_bytes_each: usize,
}

/// What a solver needs to start a team. It is made where `G` is known to be `Sync`, so that nothing
/// else has to ask for that.
pub(crate) struct TeamSetup<G: Game>(Threads<G>, TeamSearch<G>);

impl<G: Game> Clone for TeamSetup<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for TeamSetup<G> {}

impl<G: Game> TeamSetup<G> {
    pub fn threads(self) -> usize {
        self.0.0
    }

    pub fn start(self, shares: MemoryShares) -> Team<G> {
        Team {
            table: SharedTable::new(shares),
            plan: self,
            recent_bytes_each: shares.recent / self.threads(),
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
        (game, given): GameAndValues<'_, G>,
        task: &Task<'_, G::Position>,
        turns: &mut Option<Turns>,
        meter: &mut Meter<'_>,
        thread_state: ThreadStates<'_, G>,
    ) -> Found<G::Move> {
        (self.plan.1)(self, (game, given), task, turns, meter, thread_state)
    }
}

impl<G: Game<Position: Sync, Move: Send, Key: Send + Sync> + Sync> Team<G> {
    pub fn plan(threads: usize) -> TeamSetup<G> {
        TeamSetup((threads, Self::on_each_thread), Self::search_and_grow)
    }

    fn on_each_thread(game: &G, threads: usize, work: &(dyn Fn(&G) + Sync)) {
        on_threads(threads, &|_| work(game));
    }

    fn search_and_grow(
        &mut self,
        (game, given): GameAndValues<'_, G>,
        task: &Task<'_, G::Position>,
        turns: &mut Option<Turns>,
        meter: &mut Meter<'_>,
        (thread_state, helpers): ThreadStates<'_, G>,
    ) -> Found<G::Move> {
        // Once a call has needed its helpers, its next search most likely does too.
        let nodes_alone = if helpers.is_empty() { NODES_ALONE } else { NODES_ALONE / 8 };
        let alone_until = meter.stats.nodes + nodes_alone;
        loop {
            let nodes_alone = alone_until.saturating_sub(meter.stats.nodes);
            let found = if nodes_alone > 0 {
                meter.with_node_budget(nodes_alone, |meter| {
                    thread_state
                        .searcher(game, Main::Shared(self.table.access(1)), given, meter, &mut ())
                        .run(task, turns)
                })
            } else {
                helpers.resize_with(self.plan.threads() - 1, || {
                    thread_state.for_helper(self.recent_bytes_each)
                });
                self.search_together((game, given), task, turns, meter, (thread_state, helpers))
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
        (game, given): GameAndValues<'_, G>,
        task: &Task<'_, G::Position>,
        turns: &mut Option<Turns>,
        meter: &mut Meter<'_>,
        (thread_state, helpers): ThreadStates<'_, G>,
    ) -> Found<G::Move> {
        let table = &self.table;
        let threads = self.plan.threads();
        let done = Arc::new(AtomicBool::new(false));
        let mut meters = match meter.split(threads, &done) {
            Ok(meters) => meters,
            Err(halt) => return (Err(halt), None),
        };
        let mut helpers_turns = vec![*turns; threads - 1];
        // Each thread takes its own out of its lock.
        let mut members = vec![Mutex::new(((&mut *meter, thread_state), turns))];
        let others = meters.iter_mut().map(|meter| &mut meter.0).zip(helpers);
        members.extend(others.zip(&mut helpers_turns).map(Mutex::new));
        let result = Mutex::new((Err(Halt::Budget), None));
        on_threads(threads, &|number| {
            let ((meter, thread_state), turns) = &mut *lock(&members[number]);
            // A panic in the game is held only until the other threads are told to stop.
            let found = panic::catch_unwind(AssertUnwindSafe(|| {
                thread_state
                    .searcher(game, Main::Shared(table.access(threads)), given, meter, &mut ())
                    .run(task, turns)
            }));
            // A thread that has used its share of the nodes leaves the others to use theirs.
            if !matches!(found, Ok((Err(Halt::Budget), _))) {
                done.store(true, Ordering::Relaxed);
            }
            let found = found.unwrap_or_else(|cause| panic::resume_unwind(cause));
            let mut result = lock(&result);
            if urgency(found.0) >= urgency(result.0) {
                *result = found;
            }
        });
        meter.join(meters);
        *lock(&result)
    }

    fn grow(&mut self) -> Result<(), Halt> {
        let threads = if self.table.bytes() < BYTES_ALONE { 1 } else { self.plan.threads() };
        let jobs = Mutex::new(self.table.growth()?);
        let result = Mutex::new(Ok(()));
        on_threads(threads, &|_| {
            if let Err(halt) = std::iter::from_fn(|| lock(&jobs).next()).try_for_each(|job| job()) {
                *lock(&result) = Err(halt);
            }
        });
        *lock(&result)
    }
}

/// Of the threads' results, the team takes the one for which this is highest: a fault, or else an answer.
fn urgency(result: Result<Score, Halt>) -> u8 {
    match result {
        Err(Halt::Budget) => 0,
        Err(Halt::Crowded) => 1,
        Ok(_) => 2,
        Err(_) => 3,
    }
}
