//! The limits on a call to the solver, and the counting of its work.

mod limits;
mod meter;
mod stack;
mod stats;

pub use limits::Budget;
pub(crate) use meter::{DEFAULT_MEMORY, Meter, Revisits, Watcher};
pub use stack::on_a_large_stack;
pub(crate) use stack::{GAME_STACK_BYTES, LONGEST_LINE, Recursive, Stack};
pub use stats::{Progress, Stats};
