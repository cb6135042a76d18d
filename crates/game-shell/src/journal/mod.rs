//! Reads and writes *journals*. A journal is a file from which a long solve can resume. Each of its lines records
//! bounds on one position's value that were expensive to prove.

mod case;
mod ledger;
mod reader;
mod recall;

pub use case::Sink;
pub(crate) use case::{CaseJournal, question_of};
pub(crate) use ledger::{Clash, Fact};
pub use reader::{Journal, Skipped};
pub(crate) use recall::Recalled;
