//! The board, every move's value, the main line and the reasons for it.

mod facts;
mod review;
mod words;

pub use facts::{Explanation, MoveRanges, move_ranges};
pub use review::{Reviewed, review};
pub use words::ranges_text;
