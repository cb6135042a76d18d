//! Reads and writes *journals*. A journal is a file with one expensive proof on each line, from which a long solve
//! can resume.

mod case;
mod ledger;
mod reader;
mod recall;

pub use case::Sink;
pub(crate) use case::{CaseJournal, question_of};
pub(crate) use ledger::{Clash, Fact};
pub use reader::{Journal, Skipped};
pub(crate) use recall::Recalled;
