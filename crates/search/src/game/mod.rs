//! The interface between a game and the solver: rules, moves and scores.

mod bytes;
mod index;
mod moves;
mod pointers;
mod rules;
mod score;
mod step;

pub(crate) use bytes::{position_and_key_bytes, position_bytes};
pub(crate) use index::MoveIndex;
pub use moves::Moves;
pub(crate) use moves::non_empty;
pub use rules::{Endless, Game, Parts};
pub(crate) use rules::{impartial_step, is_impartial, is_lost, repeats};
pub use score::{Bounds, MAX_SCORE, Score};
pub(crate) use score::{INFINITY, in_range, shift};
pub use step::Step;
