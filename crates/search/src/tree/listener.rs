//! The hooks through which a search reports each step, so that its tree can be recorded.

use super::node::Source;
use crate::game::{Game, Score, Step};
use crate::halt::Halt;

/// An observer of a search. The implementation for `()` does nothing, and is optimised away.
pub(crate) trait Listener<G: Game> {
    /// Whether the listener records a tree. If it does, the search must not abandon a position halfway: each call to
    /// `enter` needs a matching call to `leave`, which gives the position's score.
    const RECORDS: bool = false;

    /// Called when the search plays a move. The next call to `enter` is for the position that this move leads to.
    fn play(&mut self, _mv: G::Move, _step: &Step<G::Position>) {}

    fn enter(&mut self, _position: &G::Position, _alpha: Score, _beta: Score) -> Result<(), Halt> {
        Ok(())
    }

    fn cut_off(&mut self) {}

    fn leave(&mut self, _game: &G, _score: Score, _source: Source) {}
}

impl<G: Game> Listener<G> for () {}
