//! The terminal front of the three programs: arguments, commands, progress, signals and child processes.
//!
//! **This crate is internal.** Its Rust API may change in any release. The commands that it
//! implements are public, and its README is their manual.
//!
//! A [`judge::Contest`] implements [`Program`], and calls [`main`].

mod args;
mod cases;
mod commands;
mod console;
mod failure;
mod folders;
mod journal_file;
mod program;
mod source;

use std::process::ExitCode;

pub use args::size_up_to;
pub use program::Program;

/// Runs the command that the process's arguments ask for.
pub fn main<P: Program>() -> ExitCode {
    console::survive_file_size_limit();
    if let Some(code) = commands::stress::launcher::run_if_asked() {
        return code;
    }
    failure::exit_code(
        args::parse::<P>().and_then(|(options, command)| commands::run::<P>(&options, command)),
    )
}
