//! What the exact questions return.

use crate::game::Score;

/// A position's value, and a move that achieves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<M> {
    /// The value for the player to move.
    pub value: Score,
    /// The first best move in [`Game::moves`](crate::Game::moves) order. A finished game has none.
    pub best_move: Option<M>,
}

/// What every move is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis<M> {
    /// The value for the player to move.
    pub value: Score,
    /// Each move in [`Game::moves`](crate::Game::moves) order, with its worth to that player, its own points included.
    pub moves: Vec<(M, Score)>,
}

impl<M: Copy> Analysis<M> {
    /// The moves that achieve the value.
    pub fn best_moves(&self) -> impl Iterator<Item = M> {
        self.moves.iter().filter(|(_, worth)| *worth == self.value).map(|(mv, _)| *mv)
    }
}
