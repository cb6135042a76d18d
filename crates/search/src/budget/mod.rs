//! What a call may spend, and how its work is counted.

mod limits;
mod meter;
mod pool;
mod stack;

pub use limits::{Budget, Progress, Stats};
pub(crate) use meter::{DEFAULT_MAX_DEPTH, DEFAULT_MEMORY, Meter, Repeats, Watcher};
pub use stack::on_a_large_stack;
pub(crate) use stack::{FOR_THE_GAME, Recursive, Stack};
