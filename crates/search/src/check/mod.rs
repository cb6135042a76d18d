//! Checks a game's key and hints (the optional methods of `Game` that speed up solving), by comparing them with the
//! values that minimax computes without pruning.

mod alike;
mod checker;
mod fault;
mod indices;
mod kind;
mod memo;
mod sample;

pub use checker::check;
pub use fault::{CheckError, Fault, TabulationError};
pub(crate) use indices::explain_misfit;
pub use kind::{FaultKind, Shared};
pub use sample::check_sampled;
pub(crate) use sample::{CHECKS_FIRST, broken_promise};
