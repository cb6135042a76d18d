//! The command line.

mod commands;
mod search;
pub mod values;

pub(crate) use commands::*;
pub(crate) use search::Method;
pub use search::{SearchOptions, limited};
