//! What a call may spend, and how its work is counted.

mod limits;
mod meter;
mod pool;

pub use limits::{Budget, Progress, Stats};
pub(crate) use meter::{DEFAULT_MAX_DEPTH, Meter, Watcher};
