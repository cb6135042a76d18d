//! The trait that a game implements.

use std::hash::Hash;

use super::length::Length;
use super::moves::Moves;
use super::score::{Bounds, Score};
use super::step::Step;

/// The rules of a two-player zero-sum game.
///
/// The *value* of a position is what the player to move gains from there on, less what the other
/// player gains. Points that were scored earlier are no part of it.
///
/// Four methods give the rules. Optional hints make the search fast, and never change an
/// exact answer as long as they keep their promises, which [`check`](crate::check) tests. Only
/// `outcome` and `wide_outcome` are ever asked about a finished game.
pub trait Game {
    /// All that the rules need to know about a moment in the game.
    type Position: Clone;
    /// One action of one player. For one that is not `Copy`, such as a path, use its place in your list of moves.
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

    /// Says that the game is long, or that it repeats and what endless play is worth.
    fn play_length(&self, _position: &Self::Position) -> Length {
        Length::Short
    }

    /// The outcome in 64 bits, for [`tabulate`](crate::Solver::tabulate). Where it is beyond
    /// [`MAX_SCORE`](crate::MAX_SCORE), `outcome` has to be beyond that too, such as `Score::MAX`.
    #[inline]
    fn wide_outcome(&self, position: &Self::Position) -> Option<i64> {
        self.outcome(position).map(i64::from)
    }

    /// How many numbers [`index_of`](Self::index_of) can give.
    fn index_count(&self) -> usize {
        0
    }

    /// A number for the position, which stands in for its key in [`tabulate`](crate::Solver::tabulate). The values are
    /// then kept in an array, which is several times as fast as a hash table.
    fn index_of(&self, _position: &Self::Position) -> Option<usize> {
        None
    }

    /// Hint: limits on the value that are known without searching.
    fn bounds(&self, _position: &Self::Position) -> Bounds {
        Bounds::ANY
    }

    /// Hint: limits that take real work, asked only where `bounds` and the table leave "is the value at
    /// least `target`?" open.
    ///
    /// They hold the value whatever the target. It is there so that you can give up early, with [`Bounds::ANY`].
    fn bounds_for(&self, _position: &Self::Position, _target: Score) -> Bounds {
        Bounds::ANY
    }

    /// Hint: the legal moves worth trying, most promising first. One of them is a best move.
    ///
    /// It is not asked where [`bounds`](Self::bounds) is exact. Your order is kept. Without this hint, the
    /// search learns an order as it goes.
    fn candidates(&self, position: &Self::Position) -> Moves<Self::Move> {
        self.moves(position).unranked()
    }

    /// Hint: a guess at the value. It promises nothing.
    ///
    /// A search to a limited depth ends on it, and an exact search starts from it.
    fn estimate(&self, _position: &Self::Position) -> Score {
        0
    }

    /// Hint: the value of one quick game from here, played by chance and a little sense. It promises nothing.
    ///
    /// [`choose`](crate::Solver::choose) asks, and so may a search that has to find its own move order. By default they
    /// play among the `candidates`. Let `seed` decide the
    /// chances. Add the mover's moves to the first list and the other player's to the second; the order of
    /// `moves` is quickest.
    fn playout(
        &self,
        _position: &Self::Position,
        _seed: u64,
        _played: &mut [Vec<Self::Move>; 2],
    ) -> Option<Score> {
        None
    }

    /// Hint: a position that is easier to search, in which one player has lost some of their chances.
    ///
    /// If it `favours_mover`, its value is at least that of `position`, and otherwise at most. It is only
    /// asked at the root of a search, which then takes turns between the two.
    fn relaxed(&self, _position: &Self::Position, _favours_mover: bool) -> Option<Self::Position> {
        None
    }

    /// Hint: may a narrow line of forced moves decide this position? It promises nothing.
    ///
    /// If so, the default algorithm takes turns with [`ProofNumber`](crate::Algorithm::ProofNumber).
    fn suits_proof_numbers(&self, _position: &Self::Position) -> bool {
        false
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
    fn play_length(&self, position: &G::Position) -> Length {
        (**self).play_length(position)
    }
    #[inline]
    fn wide_outcome(&self, position: &G::Position) -> Option<i64> {
        (**self).wide_outcome(position)
    }
    #[inline]
    fn index_count(&self) -> usize {
        (**self).index_count()
    }
    #[inline]
    fn index_of(&self, position: &G::Position) -> Option<usize> {
        (**self).index_of(position)
    }
    #[inline]
    fn bounds(&self, position: &G::Position) -> Bounds {
        (**self).bounds(position)
    }
    #[inline]
    fn bounds_for(&self, position: &G::Position, target: Score) -> Bounds {
        (**self).bounds_for(position, target)
    }
    #[inline]
    fn candidates(&self, position: &G::Position) -> Moves<G::Move> {
        (**self).candidates(position)
    }
    #[inline]
    fn estimate(&self, position: &G::Position) -> Score {
        (**self).estimate(position)
    }
    #[inline]
    fn playout(
        &self,
        position: &G::Position,
        seed: u64,
        played: &mut [Vec<G::Move>; 2],
    ) -> Option<Score> {
        (**self).playout(position, seed, played)
    }
    #[inline]
    fn relaxed(&self, position: &G::Position, favours_mover: bool) -> Option<G::Position> {
        (**self).relaxed(position, favours_mover)
    }
    #[inline]
    fn suits_proof_numbers(&self, position: &G::Position) -> bool {
        (**self).suits_proof_numbers(position)
    }
}
