//! The command line.

mod commands;
mod parse;
mod values;

pub(crate) use commands::*;
pub(crate) use parse::parse;
pub use values::size_up_to;
