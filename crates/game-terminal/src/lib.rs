//! The commands at a terminal, for any game: arguments, files, progress, signals and child processes.
//!
//! **This crate is internal.** Its API may change in any release. `game-cli` and `judge` each make a [`program::Program`] of it.
#![expect(
    missing_docs,
    reason = "an internal item has a comment only where its name does not say enough"
)]

// Each module uses only those in the groups before it.
pub mod console;
pub mod folders;

pub mod failure;

pub mod args;
pub mod cases;
pub mod process;
pub mod source;

mod journal_file;
pub mod program;

mod commands;

pub use commands::main;
