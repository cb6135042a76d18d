//! The command-line arguments, and the parsers of their values.

mod commands;
mod search;
mod spare_names;
pub mod values;

pub(crate) use commands::*;
pub(crate) use search::{ALGORITHMS, name_of};
pub use search::{SearchOptions, limited};
pub(crate) use spare_names::SPARE_NAMES;
pub use spare_names::SpareName;
