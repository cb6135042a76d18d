//! Words and colour for a terminal.

mod style;
mod wording;

pub use style::*;
pub use wording::*;
