//! The result types of `Solver::solve` and `Solver::analyze`.

use crate::game::Score;

/// A position's value, and a move that achieves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<M> {
    /// The value for the player to move.
    pub value: Score,
    /// The first best move in [`Game::moves`](crate::Game::moves) order, or `None` if the game is over.
    pub best_move: Option<M>,
}

/// The value of a position, and of each of its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis<M> {
    /// The value for the player to move.
    pub value: Score,
    /// Each legal move with its value for the player to move, in [`Game::moves`](crate::Game::moves) order. A move's
    /// value includes the points that the move scores.
    pub moves: Vec<(M, Score)>,
}

impl<M: Copy> Analysis<M> {
    /// Returns all the moves that achieve the position's value.
    pub fn best_moves(&self) -> impl Iterator<Item = M> {
        self.moves.iter().filter(|(_, worth)| *worth == self.value).map(|(mv, _)| *mv)
    }
}
