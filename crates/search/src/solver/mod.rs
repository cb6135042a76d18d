//! The `Solver` type, its settings, and the code that answers each of its public methods.
//!
//! A call passes through these modules in order:
//!
//! 1. `questions` has the public methods.
//! 2. `call` sets up the state for one call.
//! 3. `method` chooses how to solve the game.
//! 4. `query` reduces the call to two primitives: finding a position's value, and testing whether it is at least a
//!    target.
//! 5. `by_search`, `by_parts` or `by_tabulation` implements those primitives for the chosen method.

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
