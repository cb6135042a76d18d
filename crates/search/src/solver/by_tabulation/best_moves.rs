//! Finds how many moves best play takes, in a game that is too long to search but whose positions cannot repeat.
//!
//! To do so, the solver derives a second game from the real one, and solves every reachable position of that game.

use std::hash::Hash;

use crate::game::{Game, Moves, Score, Step};
use crate::tabulation::{Tabulation, Value};

/// A derived game in which only the best moves of `game` are legal, and every move costs the eventual winner one point.
///
/// The winner therefore plays for the shortest game, and the loser plays for the longest. So, apart from its sign, a
/// position's value in this game is the number of moves that best play takes. Each position is paired with a flag that
/// is true if the winner is to move.
pub(super) struct BestMovesOnly<'a, G: Game> {
    pub game: &'a G,
    pub values: &'a Tabulation<G::Key>,
}

impl<G: Game<Position: Eq + Hash>> Game for BestMovesOnly<'_, G> {
    type Position = (G::Position, bool);
    type Move = G::Move;
    // The original game's key cannot be used. Positions with equal keys have equal values, but may take different
    // numbers of moves to finish.
    type Key = Self::Position;

    fn outcome(&self, (position, _): &Self::Position) -> Option<Score> {
        self.game.outcome(position).map(|_| 0)
    }

    fn moves(&self, (position, _): &Self::Position) -> Moves<G::Move> {
        let value = |position: &G::Position| match self.values.value(self.game, position) {
            Some(Value::Finite(value)) => Some(value),
            _ => None,
        };
        let best = value(position);
        let mut best_moves = Moves::new();
        for &mv in &self.game.moves(position) {
            let step = self.game.play(position, mv);
            // `values` may have no entry for the next position. That happens if `position` shares its key with another
            // position, and only the other position's moves were explored. The length of best play is then unknown, so
            // return no moves, which makes solving this derived game fail.
            let Some(next) = value(&step.position) else { return Moves::new() };
            if Some(step.wide_worth(next)) == best {
                best_moves.push(mv);
            }
        }
        best_moves
    }

    fn play(
        &self,
        &(ref position, winner_moves): &Self::Position,
        mv: G::Move,
    ) -> Step<Self::Position> {
        let step = self.game.play(position, mv).scoring(if winner_moves { -1 } else { 1 });
        let winner_moves = winner_moves == step.again;
        step.map(|next| (next, winner_moves))
    }

    fn key(&self, position: &Self::Position) -> Self::Key {
        position.clone()
    }
}
