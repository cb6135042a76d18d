//! Lets Python code run correctly on *extra stack segments*: the blocks of memory that a deep search allocates and uses
//! as its stack when the thread's own stack runs low.
//!
//! Since version 3.14, Python compares the stack pointer with the bounds of its thread's stack. If the pointer is below
//! those bounds, Python assumes that the stack is nearly full. It then defers freeing tuples and other containers until
//! there is room again. An extra segment may lie below the bounds. Python would then free no containers until the
//! search ended, so memory use would grow without limit.
//!
//! Therefore, once the user's functions are called from deep in the stack, this module *lifts* the bounds: it widens
//! them to the whole address space until the call to the solver ends. This is safe because the search reserves 32 MiB
//! of each segment for the user's functions, and Python's recursion limit still applies.

use std::cell::Cell;

use pyo3::prelude::*;

/// The stack can grow by this many bytes after a call to the solver starts, and still be the thread's own stack. Beyond
/// this distance, the current frame may be on an extra segment.
const NEAR: usize = 256 << 10;

#[derive(Clone, Copy)]
enum StackBounds {
    /// The current thread was spawned by the search. On such a thread, every call into Python gets a new Python thread
    /// state with the normal stack bounds. So the bounds have to be lifted (widened) before every call.
    OfNewThread,
    /// Python has the thread's real stack bounds. The field is the stack address at the start of the call to the
    /// solver.
    Usual(usize),
    Lifted,
}

thread_local! {
    static BOUNDS: Cell<StackBounds> = const { Cell::new(StackBounds::OfNewThread) };
}

/// Returns an address in the current stack frame.
#[inline(always)]
fn here() -> usize {
    let marker = 0u8;
    (&raw const marker).addr()
}

fn call_helper(py: Python<'_>, name: &str) -> PyResult<()> {
    if py.version_info() >= (3, 14) {
        py.import("any_game._stack")?.call_method0(name)?;
    }
    Ok(())
}

/// Runs `work`, which may start a search. If Python's stack bounds were lifted (widened) during `work`, this restores
/// them afterwards.
pub fn searching<T>(py: Python<'_>, work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    // Calls to `searching` can nest, because the user's functions for one solver may call another solver.
    let outer = BOUNDS.get();
    if matches!(outer, StackBounds::Lifted) {
        return work();
    }
    BOUNDS.set(StackBounds::Usual(here()));
    let result = work();
    if matches!(BOUNDS.replace(outer), StackBounds::Lifted) {
        call_helper(py, "restore_bounds")?;
    }
    result
}

/// Widens Python's stack bounds to the whole address space, if the current frame may be on an extra stack segment. Call
/// this before calling into Python.
#[inline]
pub fn prepare(py: Python<'_>) -> PyResult<()> {
    match BOUNDS.get() {
        StackBounds::Lifted => Ok(()),
        StackBounds::Usual(start) if start.abs_diff(here()) < NEAR => Ok(()),
        StackBounds::Usual(_) => {
            BOUNDS.set(StackBounds::Lifted);
            call_helper(py, "lift_bounds")
        }
        StackBounds::OfNewThread => call_helper(py, "lift_bounds"),
    }
}
