//! Helpers for formatting and colouring text.

mod style;
mod wording;

pub use style::*;
pub use wording::*;
