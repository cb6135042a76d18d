//! What a contest adds to a game: the reader of the judge's input, random cases, sets of tests, and certificates.
//!
//! **This crate is internal.** Its API may change in any release.
//!
//! A game implements `game_kit::solving::Problem`, and then [`Format`] and [`Generate`]. Nothing here touches the
//! process: input is any reader, and results are data or strings.

mod cases;
pub mod certificate;
mod format;
mod generate;
pub mod grids;
mod input;
mod random;
mod test;
mod test_set;

pub use cases::Cases;
pub use format::{Format, Pasted, Statement};
pub use generate::{Contest, Generate, Generator, RandomCase, Tricky};
pub use input::{CellNames, Input, InputError, PastedBoard, Syntax, Violation, parse_pair};
pub use random::Random;
pub use test::Test;
pub use test_set::{TestFile, sample, test_set};
