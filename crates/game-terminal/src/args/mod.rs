//! The command line.

mod commands;
mod search;
pub mod values;

pub(crate) use commands::*;
pub(crate) use search::{ALGORITHMS, name_of};
pub use search::{SearchOptions, limited};
