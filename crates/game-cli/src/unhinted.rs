//! A game's bare rules.

use std::hash::Hash;

use search::{Game, Moves, Score, Step};

/// `game` with none of its hints, and with another `key`.
pub(crate) struct Unhinted<'a, G: Game, K> {
    pub game: &'a G,
    pub key: fn(&G::Position) -> K,
}

impl<G: Game, K: Clone + Eq + Hash> Game for Unhinted<'_, G, K> {
    type Position = G::Position;
    type Move = G::Move;
    type Key = K;

    fn outcome(&self, position: &G::Position) -> Option<Score> {
        self.game.outcome(position)
    }

    fn moves(&self, position: &G::Position) -> Moves<G::Move> {
        self.game.moves(position)
    }

    fn play(&self, position: &G::Position, mv: G::Move) -> Step<G::Position> {
        self.game.play(position, mv)
    }

    fn key(&self, position: &G::Position) -> K {
        (self.key)(position)
    }
}
