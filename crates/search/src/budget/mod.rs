//! What a call may spend, and how its work is counted.

mod limits;
mod meter;
mod stack;
mod stats;

pub use limits::Budget;
pub(crate) use meter::{DEFAULT_MEMORY, Meter, Revisits, Watcher};
pub use stack::on_a_large_stack;
pub(crate) use stack::{FOR_THE_GAME, LONGEST_LINE, Recursive, Stack};
pub use stats::{Progress, Stats};
