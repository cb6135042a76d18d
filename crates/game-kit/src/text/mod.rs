//! Words and colour for people to read.

mod situation;
mod style;
mod wording;

pub use situation::Situation;
pub use style::*;
pub use wording::*;
