//! The command line.

mod commands;
mod parse;
mod search;
mod values;

pub(crate) use commands::*;
pub(crate) use parse::parse;
pub(crate) use search::Method;
pub use values::size_up_to;
