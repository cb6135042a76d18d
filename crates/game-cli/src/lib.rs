//! What the three programs share: the input reader, error messages and every command.
//!
//! **This crate is internal.** Its Rust API may change in any release. The commands that it
//! implements are public, and its README is their manual.
//!
//! A game implements [`Problem`], [`Format`], [`Show`] and [`Generate`], and calls [`main`].

mod args;
mod bits;
mod cases;
mod commands;
mod failure;
mod grid;
mod input;
mod interrupt;
mod picture;
mod problem;
mod progress;
mod session;
mod style;
mod symmetry;
#[cfg(feature = "testing")]
pub mod testing;
mod unhinted;
mod wording;

use std::process::ExitCode;

pub use args::size_up_to;
pub use bits::Bits;
pub use commands::generate::{Random, Trial};
pub use grid::Grid;
pub use input::{Fault, Input};
pub use picture::{Label, Shape, Sketch};
pub use problem::{Allowance, Format, Generate, Move, Position, Problem, Program, Show, Telling};
pub use session::{Searched, Session};
pub use style::paint_player;
pub use symmetry::{Permutation, Symmetries};
pub use wording::{counted, listed};

/// Runs the command that the process's arguments ask for.
pub fn main<P: Program>() -> ExitCode {
    failure::exit_code(
        args::parse::<P>().and_then(|(problem, command)| commands::run(&problem, command)),
    )
}
