//! Retrograde analysis, for games in which positions repeat.
//!
//! A depth-first search cannot solve those. If it calls a repetition a draw, a position's result depends on
//! the way there, and the table then hands it to other ways for which it is wrong. So this lists every
//! position first, in `graph`, and then works back from the ends of the game, in `backwards`.

mod backwards;
mod graph;
mod verdicts;

pub(crate) use backwards::analyze;
pub use verdicts::{Retrograde, Verdict};
