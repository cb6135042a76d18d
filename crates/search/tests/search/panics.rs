//! Tests that a panic in a game's own code reaches the caller, whichever thread panics.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, ThreadId};

use search::{Game, Moves, Score, Solver, Step};

use crate::graph::{HUGE_TREE, dynamic};

/// A game that is too large for any search to finish, and that panics once the solver has started a *helper* (a thread
/// other than the caller's). The panic is on the caller's thread if `panics_on_caller` is true, and otherwise on the
/// helper.
struct Panicking {
    caller: ThreadId,
    panics_on_caller: bool,
    has_helper: AtomicBool,
}

impl Game for Panicking {
    type Position = (u32, u64);
    type Move = u64;
    type Key = (u32, u64);

    fn outcome(&self, position: &(u32, u64)) -> Option<Score> {
        let is_caller = thread::current().id() == self.caller;
        self.has_helper.fetch_or(!is_caller, Ordering::Relaxed);
        if is_caller == self.panics_on_caller && self.has_helper.load(Ordering::Relaxed) {
            panic!("trapped");
        }
        HUGE_TREE.outcome(position)
    }

    fn moves(&self, position: &(u32, u64)) -> Moves<u64> {
        HUGE_TREE.moves(position)
    }

    fn play(&self, position: &(u32, u64), mv: u64) -> Step<(u32, u64)> {
        HUGE_TREE.play(position, mv)
    }

    fn key(&self, position: &(u32, u64)) -> (u32, u64) {
        *position
    }
}

#[test]
fn a_panic_on_one_thread_stops_the_others() {
    for panics_on_caller in [false, true] {
        let game = Panicking {
            caller: thread::current().id(),
            panics_on_caller,
            has_helper: false.into(),
        };
        // Only the panic should be able to stop the other thread. The solver also stops its threads whenever the
        // transposition table has to grow, so set the memory cap to 0, which keeps the table from ever growing.
        let mut solver = Solver::builder(dynamic(&game)).threads(2).memory(0).build();
        let cause = catch_unwind(AssertUnwindSafe(|| solver.value(&(0, 0)))).unwrap_err();
        assert_eq!(cause.downcast_ref(), Some(&"trapped"));
    }
}
