//! What retrograde analysis finds.

use std::fmt;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::game::Game;

/// A position's result for the player to move.
///
/// The number counts the moves of both players to the end, when the winner hurries and the loser holds out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// They win in so many moves.
    Win(u32),
    /// They lose in so many moves.
    Loss(u32),
    /// Neither player can force a win: the game ends in a draw, or never ends.
    Draw,
}

impl Verdict {
    /// The verdict on a move that leads to a position with this one.
    pub(super) fn before(self, moves_again: bool) -> Self {
        match (self, moves_again) {
            (Self::Win(moves), true) | (Self::Loss(moves), false) => Self::Win(moves + 1),
            (Self::Win(moves), false) | (Self::Loss(moves), true) => Self::Loss(moves + 1),
            (Self::Draw, _) => Self::Draw,
        }
    }
}

/// The verdict on every position that can follow one. [`Solver::retrograde`](crate::Solver::retrograde) makes it.
pub struct Retrograde<P> {
    pub(super) numbers: FxHashMap<P, u32>,
    pub(super) verdicts: Vec<Verdict>,
}

impl<P: Eq + Hash> Retrograde<P> {
    /// The verdict on `position`, if play can reach it.
    pub fn verdict(&self, position: &P) -> Option<Verdict> {
        self.numbers.get(position).map(|&number| self.verdicts[number as usize])
    }

    /// The first move that wins soonest, or else keeps the draw, or else loses last. A finished game has none.
    pub fn best_move<G: Game<Position = P>>(&self, game: &G, position: &P) -> Option<G::Move> {
        let verdict = self.verdict(position).filter(|_| game.outcome(position).is_none())?;
        game.moves(position).into_iter().find(|&mv| {
            let step = game.play(position, mv);
            self.verdict(&step.position).map(|next| next.before(step.again)) == Some(verdict)
        })
    }

    /// Every position with its verdict, in no particular order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&P, Verdict)> {
        self.numbers.iter().map(|(position, &number)| (position, self.verdicts[number as usize]))
    }
}

impl<P> fmt::Debug for Retrograde<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Retrograde")
            .field("positions", &self.verdicts.len())
            .finish_non_exhaustive()
    }
}
