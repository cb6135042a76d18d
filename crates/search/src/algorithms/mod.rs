//! The searches themselves, one thread each. Start with `textbook`, and then `tuned`.

mod choice;
mod proof_number;
mod searcher;
mod textbook;
mod tuned;

pub use choice::Algorithm;
pub(crate) use searcher::{ProvenMove, Searcher};
pub(crate) use textbook::FULL_WINDOW;
