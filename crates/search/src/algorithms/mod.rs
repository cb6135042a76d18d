//! The searches themselves, one thread each. Start with `textbook`, and then `tuned`.

mod choice;
mod history;
mod proof_number;
mod ranking;
mod searcher;
mod textbook;
mod tuned;
mod turns;

pub use choice::Algorithm;
pub(crate) use choice::{Found, Task};
pub(crate) use history::History;
pub(crate) use searcher::{Notes, ProvenMove};
pub(crate) use textbook::FULL_WINDOW;
pub(crate) use turns::Turns;
