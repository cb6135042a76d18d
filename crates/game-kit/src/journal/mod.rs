//! Long solves: journals of costly proofs, and jobs that other machines can add to them.

mod case;
mod goals;
mod job;
mod ledger;
mod place;
mod planner;
mod reader;
mod recall;

pub use case::Sink;
pub use job::Job;
pub use place::{MoveWords, Place, pairs_word};
pub use planner::Plan;
pub use reader::{Journal, JournalError, Skipped};
pub(crate) use recall::Recalled;
