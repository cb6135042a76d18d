//! The solver: its settings, the questions that it takes, and how they are answered.
//!
//! A public method in `questions` starts a `call`, which chooses a `method`. A `query` then breaks the question down
//! into values and tests, and the method's own module answers those: `by_search`, `by_parts` or `by_tabulation`.

mod answers;
mod builder;
mod by_parts;
mod by_search;
mod by_tabulation;
mod call;
mod choose;
mod look_ahead;
mod method;
mod prove;
mod query;
mod questions;
mod quickest;
mod resume;
mod so_far;

pub use answers::{Analysis, Solution};
pub use builder::Builder;
pub use look_ahead::Outlook;
pub use questions::Solver;
