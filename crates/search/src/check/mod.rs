//! Holds a game's key and hints against plain minimax.

mod checker;
mod fault;
mod parts;
mod sample;

pub use checker::{check, check_memoized};
pub use fault::{CheckError, Fault, Promise};
pub use parts::check_parts;
pub use sample::check_sampled;
