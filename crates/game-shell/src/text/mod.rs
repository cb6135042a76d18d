//! Words and colour for people to read.

mod style;
mod wording;

pub use style::*;
pub use wording::*;
