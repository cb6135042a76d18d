//! Contest problems: the reader of their input, their answers, and random cases.
//!
//! **This crate is internal.** Its API may change in any release.
//!
//! A game implements [`Problem`], [`Format`] and [`Generate`]. Nothing here touches the process: input is
//! any reader, and results are data or strings.

mod cases;
pub mod certificate;
mod drawn;
mod generate;
pub mod grids;
mod input;
pub mod journal;
mod moves;
mod problem;
mod random;
mod solving;
mod test;
mod test_set;
#[cfg(feature = "testing")]
pub mod testing;

pub use cases::Cases;
pub use drawn::{Drawn, redraw};
pub use game_kit::internal::{Limits, Session, counted, listed, paint_player};
pub use generate::{Contest, Generate, Generator, RandomCase, Tricky};
pub use input::{Input, InputError, Syntax, Violation, parse_pair};
pub use moves::read_moves;
pub use problem::{Allowance, Case, CaseOf, Format, Move, Position, Problem, Root, Searched};
pub use random::Random;
pub use solving::{
    CaseSolver, Explained, MAX_TREE_NODES, Partial, Reply, Settings, TreeOptions, Watcher,
    node_json, reviewed_json, score_json,
};
pub use test::Test;
pub use test_set::{TestFile, sample, test_set};
