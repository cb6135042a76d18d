//! The `Solver` type, its settings, and the code that answers each of its public methods.
//!
//! A call passes through these modules in order:
//!
//! 1. `questions` has the public methods.
//! 2. `call` sets up the state for one call.
//! 3. `method` chooses how to solve the game.
//! 4. `query` reduces the call to two basic operations: finding a position's value, and testing whether that value is
//!    at least a target.
//! 5. One of three modules implements those operations. `by_search` searches the game tree, `by_parts` combines the
//!    Grundy values of independent parts, and `by_tabulation` solves every reachable position.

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
