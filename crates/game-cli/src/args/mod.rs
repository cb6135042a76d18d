//! The command line.

mod commands;
mod contest;
mod parse;
mod search;
mod values;

pub(crate) use commands::*;
pub(crate) use contest::*;
pub(crate) use parse::parse;
pub(crate) use search::{Method, SearchOptions};
pub use values::size_up_to;
