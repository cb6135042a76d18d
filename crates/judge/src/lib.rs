//! What a contest adds to a game: the reader of the judge's input, random cases, sets of tests, and certificates.
//!
//! **This crate is internal.** Its API may change in any release.
//!
//! A game implements [`Problem`], and then [`Format`] and [`Generate`]. Only `cli`, which is behind the feature of that name,
//! touches the process. Elsewhere input is any reader, and results are data or strings.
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
