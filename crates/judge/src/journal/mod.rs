//! Long solves: journals of costly proofs, and jobs that other machines can add to them.

mod contents;
mod goals;
mod job;
mod ledger;
mod place;
mod planner;
mod reader;

pub use contents::{Journal, Sink};
pub use job::Job;
pub use place::pairs_word;
pub use planner::Plan;
pub use reader::{JournalError, Skipped};
