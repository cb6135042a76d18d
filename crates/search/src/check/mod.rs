//! Holds a game's key and hints against plain minimax.

mod alike;
mod checker;
mod fault;
mod memo;
mod sample;

pub use checker::check;
pub use fault::{CheckError, Fault};
pub(crate) use sample::broken_promise;
pub use sample::check_sampled;
