//! The reference for every test: a game's plain rules, and minimax on them.

use std::fmt::Debug;

use judge::Position;
use search::{Bounds, Game, Moves, Score, Step};

use crate::Tested;

/// The value and the first best move, with no pruning, no table and no solver.
pub(super) fn minimax<G: Game>(game: &G, position: &G::Position) -> (Score, Option<G::Move>) {
    game.outcome(position).map(|outcome| (outcome, None)).unwrap_or_else(|| {
        game.moves(position).iter().fold((Score::MIN, None), |best, &mv| {
            let step = game.play(position, mv);
            let value = step.worth(minimax(game, step.position()).0);
            if value > best.0 { (value, Some(mv)) } else { best }
        })
    })
}

/// The final result of `position` for `player`.
pub(super) fn result_for<P: Tested>(problem: &P, position: &Position<P>, player: usize) -> Score {
    let now = problem.situation(position);
    let result = now.result(minimax(problem.rules(), position).0);
    if now.mover == player { result } else { -result }
}

/// The plain rules with the key and the hints of their faster form, which must play just as they do.
pub struct Paired<'a, R, H> {
    /// The plain rules.
    pub plain: &'a R,
    /// The same game with its hints.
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
        let same = self.hinted.play(hinted, mv);
        assert_eq!(
            (same.points(), same.moves_again()),
            (step.points(), step.moves_again()),
            "{plain:?}"
        );
        step.map(|plain| (plain, same.into_position()))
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
