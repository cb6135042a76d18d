//! How the algorithms report what they do.

use super::node::Source;
use crate::game::{Game, Score, Step};
use crate::halt::Halt;

/// Listens to a search. `()` is the listener that costs nothing.
pub(crate) trait Listener<G: Game> {
    /// Does the listener need a `leave`, with a result, for every `enter`?
    const RECORDS: bool = false;

    /// The next `enter` is reached by this move.
    fn play(&mut self, _mv: G::Move, _step: &Step<G::Position>) {}

    fn enter(&mut self, _position: &G::Position, _alpha: Score, _beta: Score) -> Result<(), Halt> {
        Ok(())
    }

    fn cut_off(&mut self) {}

    fn leave(&mut self, _game: &G, _score: Score, _source: Source) {}
}

impl<G: Game> Listener<G> for () {}
