//! What a game tells the solver.

use std::hash::Hash;

use crate::Moves;
use crate::error::Halt;
use crate::score::{Bounds, MAX_SCORE, Score, in_range, shift};

/// The rules of a finite two-player zero-sum game.
///
/// The *value* of a position is what the player to move gains from there on, less what the other
/// player gains. Points that were scored earlier are no part of it.
///
/// Four methods give the rules. Three optional hints make the search fast, and never change an
/// exact answer as long as they keep their promises, which [`check`](crate::check) tests. Only
/// `outcome` is ever asked about a finished game.
pub trait Game {
    /// All that the rules need to know about a moment in the game.
    type Position: Clone;
    /// One action of one player.
    type Move: Copy + Eq;
    /// What the table files a position under.
    type Key: Clone + Eq + Hash;

    /// If the game is over, what its end adds for the player who would move next.
    fn outcome(&self, position: &Self::Position) -> Option<Score>;

    /// Every legal move, in the order that breaks ties. A pass is a move, so there is at least one.
    fn moves(&self, position: &Self::Position) -> Moves<Self::Move>;

    /// The next position, the points that the move scores, and who moves then.
    fn play(&self, position: &Self::Position, mv: Self::Move) -> Step<Self::Position>;

    /// Equal keys promise equal values. Symmetric positions may share one.
    fn key(&self, position: &Self::Position) -> Self::Key;

    /// Hint: limits on the value that are known without searching.
    fn bounds(&self, _position: &Self::Position) -> Bounds {
        Bounds::ANY
    }

    /// Hint: the legal moves worth trying, most promising first. One of them is a best move.
    ///
    /// It is not asked where [`bounds`](Self::bounds) is exact.
    fn candidates(&self, position: &Self::Position) -> Moves<Self::Move> {
        self.moves(position)
    }

    /// Hint: a guess at the value. It promises nothing.
    ///
    /// A search to a limited depth ends on it, and an exact search starts from it.
    fn estimate(&self, _position: &Self::Position) -> Score {
        0
    }
}

/// Lets a solver borrow its game.
impl<G: Game + ?Sized> Game for &G {
    type Position = G::Position;
    type Move = G::Move;
    type Key = G::Key;

    #[inline]
    fn outcome(&self, position: &G::Position) -> Option<Score> {
        (**self).outcome(position)
    }
    #[inline]
    fn moves(&self, position: &G::Position) -> Moves<G::Move> {
        (**self).moves(position)
    }
    #[inline]
    fn play(&self, position: &G::Position, mv: G::Move) -> Step<G::Position> {
        (**self).play(position, mv)
    }
    #[inline]
    fn key(&self, position: &G::Position) -> G::Key {
        (**self).key(position)
    }
    #[inline]
    fn bounds(&self, position: &G::Position) -> Bounds {
        (**self).bounds(position)
    }
    #[inline]
    fn candidates(&self, position: &G::Position) -> Moves<G::Move> {
        (**self).candidates(position)
    }
    #[inline]
    fn estimate(&self, position: &G::Position) -> Score {
        (**self).estimate(position)
    }
}

/// What a move leads to.
///
/// ```
/// # use search::Step;
/// let step = Step::again("two triangles closed").scoring(2);
/// assert!(step.moves_again() && step.points() == 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step<P> {
    pub(crate) position: P,
    pub(crate) points: Score,
    pub(crate) again: bool,
}

impl<P> Step<P> {
    /// The turn passes to the other player.
    #[inline]
    pub const fn turn(position: P) -> Self {
        Self { position, points: 0, again: false }
    }

    /// The same player moves again.
    #[inline]
    pub const fn again(position: P) -> Self {
        Self { position, points: 0, again: true }
    }

    /// The same step, scoring `points` for the player who made the move.
    #[inline]
    #[must_use]
    pub const fn scoring(mut self, points: Score) -> Self {
        self.points = points;
        self
    }

    /// The position after the move.
    #[inline]
    pub const fn position(&self) -> &P {
        &self.position
    }

    /// The position after the move, by value.
    #[inline]
    pub fn into_position(self) -> P {
        self.position
    }

    /// What the move scores for the player who made it.
    #[inline]
    pub const fn points(&self) -> Score {
        self.points
    }

    /// Does the same player move again?
    #[inline]
    pub const fn moves_again(&self) -> bool {
        self.again
    }

    /// What the move is worth to its maker, given the value of the next position.
    #[inline]
    pub(crate) fn worth(&self, next: Score) -> Result<Score, Halt> {
        let (points, next) = (in_range(self.points)?, in_range(next)?);
        in_range(if self.again { points + next } else { points - next })
    }

    /// The maker's window `(alpha, beta)`, as the player of the next position sees it.
    ///
    /// The points shift it. Only a change of player negates it.
    #[inline]
    pub(crate) fn window(&self, alpha: Score, beta: Score) -> Result<(Score, Score), Halt> {
        let points = in_range(self.points)?;
        let (alpha, beta) = (shift(alpha, -points), shift(beta, -points));
        Ok(if self.again { (alpha, beta) } else { (-beta, -alpha) })
    }

    /// The same for the null window `(target - 1, target)`.
    #[inline]
    pub(crate) fn target(&self, target: Score) -> Result<Score, Halt> {
        let rest = i64::from(target) - i64::from(self.points);
        // A target starts in range, so it only gets this far by a sum of points that is not.
        if rest.abs() > 2 * i64::from(MAX_SCORE) + 1 {
            return Err(Halt::ScoreOutOfRange);
        }
        Ok(if self.again { rest as Score } else { 1 - rest as Score })
    }
}
