#![doc = include_str!("../README.md")]

// The blank lines divide the modules into layers. A module never uses a module from a layer that is listed below its
// own.
mod encoding;
mod halt;
mod heap;
mod random;
mod sorting;

mod game;

mod budget;
mod error;
mod journal;
mod threads;
mod transposition;
mod tree;

mod algorithms;
mod monte_carlo;
mod strategy;
mod tabulation;

mod check;
mod solver;

pub use algorithms::Algorithm;
pub use budget::{Budget, Progress, Stats, on_a_large_stack};
pub use check::{CheckError, Fault, FaultKind, Shared, TabulationError, check, check_sampled};
pub use error::{Error, StrategyPart, Unproven};
pub use game::{Bounds, Endless, Game, MAX_SCORE, Moves, Parts, Score, Step};
pub use journal::{JournalLine, JournalLineError, OpenQuestion, Proof};
pub use solver::{Analysis, Builder, Outlook, Solution, Solver};
pub use strategy::{Strategy, StrategyError};
pub use tabulation::{Census, TableError, Tabulation, Value, bytes_for_every_index, table_label};
pub use tree::{Node, Source, Tree};
