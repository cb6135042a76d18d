//! The reference that the checks compare the solver with: minimax on a game's *plain rules*. The plain rules are the
//! straightforward implementation of the game, with no pruning or other optimization.

use std::fmt::Debug;

use game_shell::notation::Notation;
use judge::Position;
use search::{Bounds, Game, Moves, Score, Step};
use serde_json::Value;

use crate::cases::Tested;

/// Returns the minimax value of `position`, and the first move that achieves that value. Uses no pruning, no
/// transposition table and none of the solver's code.
pub(crate) fn minimax<G: Game>(game: &G, position: &G::Position) -> (Score, Option<G::Move>) {
    if let Some(outcome) = game.outcome(position) {
        return (outcome, None);
    }
    let mut best_value = Score::MIN;
    let mut best_move = None;
    for mv in game.moves(position) {
        let step = game.play(position, mv);
        let (next_value, _) = minimax(game, step.position());
        let value = step.worth(next_value);
        if value > best_value {
            best_value = value;
            best_move = Some(mv);
        }
    }
    (best_value, best_move)
}

/// Returns the final result for `player` if both players play perfectly from `position`.
pub(crate) fn result_for<P: Tested>(problem: &P, position: &Position<P>, player: usize) -> Score {
    let now = problem.situation(position);
    let result = now.result(minimax(problem.rules(), position).0);
    if now.mover == player { result } else { -result }
}

/// Plays a move in `case`, and returns the new position. `name` is the move's name, as a JSON string.
pub(crate) fn after_named<P: Tested>(problem: &P, case: &Position<P>, name: &Value) -> Position<P> {
    let mv = name.as_str().and_then(|name| problem.rules().read_move(case, name));
    problem.after(case, mv.expect("a move").expect("a legal move"))
}

/// A game that runs the plain rules and their optimized form side by side, so that one can be checked against the
/// other.
///
/// Every move is played in both forms. The methods panic if the two forms disagree about the outcome, the legal moves,
/// the points that a move scores, or whose turn it is. The methods that only help the search, such as `key`, `bounds`
/// and `candidates`, use the optimized form alone.
pub struct Paired<'a, R, H> {
    /// The plain rules.
    pub plain: &'a R,
    /// The optimized form of the same game. It supplies *hints* that speed up the search, such as bounds and move
    /// ordering.
    pub hinted: &'a H,
}

impl<R, H> Game for Paired<'_, R, H>
where
    R: Game<Position: Debug, Move: Debug>,
    H: Game<Move = R::Move>,
{
    type Position = (R::Position, H::Position);
    type Move = R::Move;
    type Key = H::Key;

    fn outcome(&self, (plain, hinted): &Self::Position) -> Option<Score> {
        let outcome = self.plain.outcome(plain);
        assert_eq!(self.hinted.outcome(hinted), outcome, "{plain:?}");
        outcome
    }

    fn moves(&self, (plain, hinted): &Self::Position) -> Moves<R::Move> {
        let moves = self.plain.moves(plain);
        assert_eq!(self.hinted.moves(hinted), moves, "{plain:?}");
        moves
    }

    fn play(&self, (plain, hinted): &Self::Position, mv: R::Move) -> Step<Self::Position> {
        let step = self.plain.play(plain, mv);
        let hinted_step = self.hinted.play(hinted, mv);
        assert_eq!(
            (hinted_step.points(), hinted_step.moves_again()),
            (step.points(), step.moves_again()),
            "{plain:?}"
        );
        step.map(|plain| (plain, hinted_step.into_position()))
    }

    fn key(&self, (_, hinted): &Self::Position) -> H::Key {
        self.hinted.key(hinted)
    }

    fn bounds(&self, (_, hinted): &Self::Position) -> Bounds {
        self.hinted.bounds(hinted)
    }

    fn bounds_for(&self, (_, hinted): &Self::Position, target: Score) -> Bounds {
        self.hinted.bounds_for(hinted, target)
    }

    fn candidates(&self, (_, hinted): &Self::Position) -> Moves<R::Move> {
        self.hinted.candidates(hinted)
    }

    fn estimate(&self, (_, hinted): &Self::Position) -> Score {
        self.hinted.estimate(hinted)
    }
}
