#![doc = include_str!("../README.md")]

mod bucket;
mod budget;
mod builder;
mod check;
mod error;
mod game;
mod hash;
mod look_ahead;
mod meter;
mod moves;
mod prefetch;
mod root;
mod sample;
mod score;
mod shared_table;
mod sieve;
mod so_far;
mod solver;
mod table;
mod team;
mod textbook;
mod tree;
mod tuned;
mod walk;

pub use budget::{Budget, Progress, Stats};
pub use builder::{Algorithm, Builder};
pub use check::{CheckError, Fault, Promise, check, check_memoized};
pub use error::{Error, Unproven};
pub use game::{Game, Step};
pub use look_ahead::Outlook;
pub use moves::Moves;
pub use sample::check_sampled;
pub use score::{Bounds, MAX_SCORE, Score};
pub use solver::{Analysis, Solution, Solver};
pub use tree::{Node, Source, Tree};
