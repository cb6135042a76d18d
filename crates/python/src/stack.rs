//! Lets Python run on the stack segments that a deep search moves to.
//!
//! From version 3.14, Python compares the stack pointer with the bounds of its thread's stack. Below those bounds it takes the
//! stack to be nearly full, and puts off freeing tuples and other containers until there is room again. On a segment that would be
//! the end of the search, so memory would grow without limit. So once the rules are called from far down, the bounds are lifted
//! until the call to the solver ends. The search leaves the rules 32 MiB of each segment, and Python's recursion limit still holds.

use std::cell::Cell;

use pyo3::prelude::*;

/// A caller that is nearer than this to the start of the call is still on the thread's own stack.
const NEAR: usize = 256 << 10;

#[derive(Clone, Copy)]
enum StackBounds {
    /// The search has started this thread, and Python makes a new state for it on each call of the rules.
    OfNewThread,
    /// They are the thread's own. The call to the solver started at this address.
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

/// Does `work`, which may search, and then gives Python its bounds back.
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

/// Makes the current stack fit for Python. Call this before the rules.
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
