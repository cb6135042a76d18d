//! Runs a closure on several threads in parallel.

use std::{panic, thread};

use crate::budget::GAME_STACK_BYTES;

/// Runs `work` on the calling thread and on `threads - 1` new threads. If the system refuses to start a thread, `work`
/// runs on fewer threads.
///
/// The argument of `work` is the thread's number, which is 0 for the calling thread. A panic on any thread is
/// propagated to the caller.
pub(crate) fn on_threads(threads: usize, work: &(dyn Fn(usize) + Sync)) {
    thread::scope(|scope| {
        let spawn = |number: usize| {
            thread::Builder::new()
                .stack_size(GAME_STACK_BYTES)
                .spawn_scoped(scope, move || work(number))
        };
        let others: Vec<_> = (1..threads).flat_map(spawn).collect();
        work(0);
        for other in others {
            other.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        }
    });
}
