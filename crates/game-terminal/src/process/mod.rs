//! Runs a user's program, which may do anything, and ends all that it starts.

mod children;
mod launcher;
mod runner;
mod standard_input;

pub(crate) use launcher::run_if_asked;
pub use runner::{Limit, Run, Runner, TimeLimits};
