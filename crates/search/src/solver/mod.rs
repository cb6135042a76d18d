//! The solver: its settings, the questions that it takes, and how they become searches.

mod answers;
mod builder;
mod choose;
mod look_ahead;
mod prove;
mod query;
mod questions;
mod quickest;
mod repeats;
mod resume;
mod so_far;
mod sums;
mod tables;
mod tabulated;
mod tabulator;
mod targets;
mod team;

pub use answers::{Analysis, Solution};
pub use builder::Builder;
pub use look_ahead::Outlook;
pub use questions::Solver;
