//! What a game tells the solver: its rules, moves and scores.

mod impartial;
mod index;
mod length;
mod moves;
mod rules;
mod score;
mod step;

pub use impartial::Impartial;
pub(crate) use impartial::{impartial_step, is_lost};
pub(crate) use index::MoveIndex;
pub use length::Length;
pub use moves::Moves;
pub(crate) use moves::non_empty;
pub use rules::Game;
pub use score::{Bounds, MAX_SCORE, Score};
pub(crate) use score::{INFINITY, in_range, shift};
pub use step::Step;
