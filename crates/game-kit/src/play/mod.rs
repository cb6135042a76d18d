//! A game against the solver.

mod dialogue;
mod streams;

pub use dialogue::{Front, Match};
pub use streams::{Play, THINKING_TIME, read_line};
