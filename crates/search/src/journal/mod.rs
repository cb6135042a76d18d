//! Proofs that outlive a solver: reporting them, and writing them as text.

mod line;
mod reporter;

pub use line::{JournalLine, JournalLineError};
pub(crate) use reporter::Reporter;
pub use reporter::{OpenQuestion, Proof};
