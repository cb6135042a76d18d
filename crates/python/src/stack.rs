//! Lets Python run on the stack segments that a deep search moves to.
//!
//! From version 3.14, Python compares the stack pointer with the bounds of its thread's stack. Below those bounds it assumes that
//! the stack is nearly full, and defers freeing tuples and other containers until there is room again. On a separately allocated
//! segment, nothing would be freed until the search ended, so memory would grow without limit.
//!
//! Therefore, once the rules are called from deep in the stack, the bounds are lifted until the call to the solver ends. The search
//! reserves 32 MiB of each segment for the rules, and Python's recursion limit still applies.

use std::cell::Cell;

use pyo3::prelude::*;

/// A stack frame within this many bytes of where the call to the solver started is still on the thread's own stack.
const NEAR: usize = 256 << 10;

#[derive(Clone, Copy)]
enum StackBounds {
    /// The search spawned this thread. Python creates a new thread state, with new bounds, each time that the rules are called.
    OfNewThread,
    /// The bounds are those of the thread's own stack. The field is the stack address at which the call to the solver started.
    Usual(usize),
    Lifted,
}

thread_local! {
    static BOUNDS: Cell<StackBounds> = const { Cell::new(StackBounds::OfNewThread) };
}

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

/// Runs `work`, which may search, and then restores Python's stack bounds if they were lifted.
pub fn searching<T>(py: Python<'_>, work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    // The rules of one solver may call another.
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

/// Lifts Python's stack bounds if the current frame may be on another segment. Call this before calling the rules.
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
