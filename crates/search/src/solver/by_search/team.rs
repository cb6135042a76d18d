//! Parallel search of one position by a *team*: the calling thread and some helper threads.
//!
//! Every thread runs the same search with a shared transposition table, and postpones the moves that another thread is
//! already searching (the ABDADA scheme). The first thread to finish supplies the answer. The only results that threads
//! share are proven bounds, so timing affects the amount of work but never the answer.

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

/// The number of nodes that the calling thread searches alone before it starts the helper threads. A search of fewer
/// nodes finishes in less time than it takes to start a thread.
const NODES_ALONE: u64 = 2000;
/// A transposition table of fewer bytes than this is grown on one thread, because starting helper threads would take
/// longer than the work itself.
const BYTES_ALONE: usize = 1 << 18;

/// The search state of the calling thread, and the states of the helper threads.
type ThreadStates<'a, G> = (&'a mut ThreadState<G>, &'a mut Vec<ThreadState<G>>);

/// The game, and the precomputed values of positions, if the caller passed any to `Builder::tabulation`.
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

/// The number of threads, and pointers to the functions that run on several threads.
///
/// The pointers are created in `Builder::threads`, where `G` is known to be `Sync`. So the rest of the solver needs no
/// `Sync` bound.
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

    /// Runs one null-window search on the team's threads. The algorithm must be `Tuned` or `ProofNumber`.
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

    /// Runs the search. Whenever the shared transposition table needs more room, this grows the table and restarts the
    /// search.
    fn search_and_grow(
        &mut self,
        (game, given): GameAndValues<'_, G>,
        task: &Task<'_, G::Position>,
        turns: &mut Option<Turns>,
        meter: &mut Meter<'_>,
        (thread_state, helpers): ThreadStates<'_, G>,
    ) -> Found<G::Move> {
        // If an earlier search in this call to the solver needed the helper threads, this search probably needs them
        // too, so start them sooner.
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
                // `Halt::Budget` does not always mean that the whole call is out of budget. It has two other causes:
                // - `nodes_alone` ran out.
                // - A helper thread failed to start, so its share of the nodes went unused.
                // So check the call's own budget, and continue if any is left.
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
        // The mutexes only hand each thread mutable access to its own state. They are never contended.
        let mut members = vec![Mutex::new(((&mut *meter, thread_state), turns))];
        let others = meters.iter_mut().map(|meter| &mut meter.0).zip(helpers);
        members.extend(others.zip(&mut helpers_turns).map(Mutex::new));
        let result = Mutex::new((Err(Halt::Budget), None));
        on_threads(threads, &|number| {
            let ((meter, thread_state), turns) = &mut *lock(&members[number]);
            // Catch a panic in the game's code just long enough to tell the other threads to stop.
            let found = panic::catch_unwind(AssertUnwindSafe(|| {
                thread_state
                    .searcher(game, Main::Shared(table.access(threads)), given, meter, &mut ())
                    .run(task, turns)
            }));
            // Stop the other threads, unless this thread merely ran out of its own share of the nodes.
            if !matches!(found, Ok((Err(Halt::Budget), _))) {
                done.store(true, Ordering::Relaxed);
            }
            let found = found.unwrap_or_else(|cause| panic::resume_unwind(cause));
            let mut result = lock(&result);
            if precedence(found.0) >= precedence(result.0) {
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

/// Ranks a thread's result. The team returns the result with the highest rank. A real error ranks highest, and a score
/// comes next. `Crowded` and `Budget` rank lowest, because they only make the team retry if it can.
fn precedence(result: Result<Score, Halt>) -> u8 {
    match result {
        Err(Halt::Budget) => 0,
        Err(Halt::Crowded) => 1,
        Ok(_) => 2,
        Err(_) => 3,
    }
}
