#![doc = include_str!("../README.md")]

mod args;
mod cases;
mod commands;
mod console;
mod contest;
mod failure;
mod folders;
mod journal_file;
mod own_game;
mod program;
mod source;

pub use own_game::{run, run_with};
/// **Internal:** for the three contest programs. It may change in any release.
#[doc(hidden)]
pub use {args::size_up_to, contest::ContestProgram};

/// The worked game in the map of the workspace.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Map;
