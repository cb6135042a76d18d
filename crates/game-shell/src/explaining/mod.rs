//! Explains a position: the value of each move, the principal variation (shown as the "main line"), and any mistakes
//! in the moves that led there.

mod facts;
mod review;
mod words;

pub use facts::{Explanation, MoveRanges, move_ranges};
pub use review::{Reviewed, review};
pub use words::ranges_text;
