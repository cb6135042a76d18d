//! Long solves: journals of costly proofs.

mod case;
mod ledger;
mod reader;
mod recall;

pub use case::Sink;
pub(crate) use case::{CaseJournal, question_of};
pub(crate) use ledger::{Clash, Fact};
pub use reader::{Journal, Skipped};
pub(crate) use recall::Recalled;
