//! The pass over every position, for games that are long, have wide scores, or repeat.
//!
//! `walk` lists the positions that can follow the starts, with its path on the heap. If none can come back, it values
//! each as it leaves it, and that is all.
//!
//! A depth-first search cannot solve a game that repeats. If it calls a repetition a draw, a position's result depends
//! on the way there, and the table then hands that result to other ways for which it is wrong. So there the walk only
//! records the moves, in `graph`, and `backwards` works back from the ends of the game: retrograde analysis.

mod backwards;
mod graph;
mod memory;
mod values;
mod walk;

pub use values::{Tabulation, Value};
