//! A game against the solver.

mod dialogue;
mod opponent;
mod streams;

pub use dialogue::{Front, Match};
pub(crate) use opponent::most_natural;
pub use opponent::{Choice, choose};
pub use streams::{Play, THINKING_TIME, read_line};
