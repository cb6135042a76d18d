//! The command-line interface that all games share: arguments, files, progress, signals and child processes.
//!
//! **This crate is internal.** Its API may change in any release. `game-cli` and `judge` each implement
//! [`program::Program`], and pass it to [`main`].
#![expect(
    missing_docs,
    reason = "an internal item has a comment only where its name does not say enough"
)]

// The modules are listed in layers. A module depends only on the groups above its own.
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
