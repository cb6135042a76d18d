//! Runs some work on several threads at once.

use std::{panic, thread};

use crate::budget::FOR_THE_GAME;

/// Runs `work` on this thread, and on as many of `threads - 1` new ones as the system grants. Each gets its number, which
/// is 0 for this thread. A panic in any of them reaches the caller.
pub(crate) fn on_threads(threads: usize, work: &(dyn Fn(usize) + Sync)) {
    thread::scope(|scope| {
        let spawn = |number: usize| {
            thread::Builder::new()
                .stack_size(FOR_THE_GAME)
                .spawn_scoped(scope, move || work(number))
        };
        let others: Vec<_> = (1..threads).flat_map(spawn).collect();
        work(0);
        for other in others {
            other.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        }
    });
}
