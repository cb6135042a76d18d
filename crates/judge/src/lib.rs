//! Support for games that are programming-contest problems: reading the judge's input, generating random cases and test
//! sets, and writing certificates (proof files that `proof-check` verifies).
//!
//! **This crate is internal.** Its API may change in any release.
//!
//! A game implements [`Problem`], and then [`Format`] and [`Generate`]. Only the `cli` module, which needs the Cargo
//! feature `cli`, uses files, the terminal or child processes. The other modules take input from any reader, and return
//! data or strings.
#![expect(
    missing_docs,
    reason = "an internal item has a comment only where its name does not say enough"
)]

mod cases;
pub mod certificate;
#[cfg(feature = "cli")]
pub mod cli;
mod format;
mod generate;
pub mod grids;
mod input;
mod problem;
mod random;
mod test;
mod test_set;

pub use cases::Cases;
pub use format::{Format, Pasted, Statement};
pub use generate::{Contest, Generate, Generator, RandomCase, Tricky};
pub use input::{CellNames, Input, InputError, PastedBoard, Syntax, Violation, parse_pair};
pub use problem::{Answer, CaseOf, Move, Position, Problem, Root, erased};
pub use random::Random;
pub use test::Test;
pub use test_set::{TestFile, sample, test_set};
