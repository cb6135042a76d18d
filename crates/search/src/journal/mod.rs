//! Proofs that outlive a solver: hearing of them, and writing them as text.

mod line;
mod reporter;

pub use line::{JournalLine, JournalLineError};
pub use reporter::Proof;
pub(crate) use reporter::Reporter;
