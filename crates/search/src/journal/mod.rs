//! Support for journals, which save a solver's proofs so that a later run can resume from them.

mod line;
mod reporter;

pub use line::{JournalLine, JournalLineError};
pub(crate) use reporter::Reporter;
pub use reporter::{OpenQuestion, Proof};
