//! A panic in a game's own code reaches the caller, whichever thread it is on.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, ThreadId};

use search::{Game, Moves, Score, Solver, Step};

use crate::graph::{ENDLESS, dynamic};

/// An endless game that panics on only one side of a team, once the team has started.
struct Trap {
    caller: ThreadId,
    catches_caller: bool,
    has_helper: AtomicBool,
}

impl Game for Trap {
    type Position = (u32, u64);
    type Move = u64;
    type Key = (u32, u64);

    fn outcome(&self, position: &(u32, u64)) -> Option<Score> {
        let is_caller = thread::current().id() == self.caller;
        self.has_helper.fetch_or(!is_caller, Ordering::Relaxed);
        if is_caller == self.catches_caller && self.has_helper.load(Ordering::Relaxed) {
            panic!("trapped");
        }
        ENDLESS.outcome(position)
    }

    fn moves(&self, position: &(u32, u64)) -> Moves<u64> {
        ENDLESS.moves(position)
    }

    fn play(&self, position: &(u32, u64), mv: u64) -> Step<(u32, u64)> {
        ENDLESS.play(position, mv)
    }

    fn key(&self, position: &(u32, u64)) -> (u32, u64) {
        *position
    }
}

#[test]
fn a_panic_on_one_thread_stops_the_others() {
    for catches_caller in [false, true] {
        let trap =
            Trap { caller: thread::current().id(), catches_caller, has_helper: false.into() };
        // With no table to outgrow, nothing else would end the search.
        let mut solver = Solver::builder(dynamic(&trap)).threads(2).memory(0).build();
        let cause = catch_unwind(AssertUnwindSafe(|| solver.value(&(0, 0)))).unwrap_err();
        assert_eq!(cause.downcast_ref(), Some(&"trapped"));
    }
}
