//! The trait that a game implements.

use std::hash::Hash;

use super::moves::Moves;
use super::score::{Bounds, Score};
use super::step::Step;
use crate::halt::Halt;

/// What it is worth to the player to move if the game goes on for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Endless {
    /// A draw. In such a game no move scores, and every win has the same outcome.
    Draw,
    /// An infinite gain. This player's moves score 0 or more.
    Win,
    /// An infinite loss: the other side of `Win`. This player's moves score 0 or less.
    Loss,
}

/// The independent [parts](Game::parts) of a position. Build it with `collect` or `push`. It stays off the heap while it is short.
pub type Parts<P> = smallvec::SmallVec<[P; 4]>;

/// The rules of a two-player zero-sum game.
///
/// The *value* of a position is what the player to move gains from there on, less what the other
/// player gains. Points that were scored earlier are no part of it.
///
/// | Methods | Purpose |
/// | --- | --- |
/// | `outcome`, `moves`, `play`, `key` | The rules. Only these four are required |
/// | `win`, `endless_play`, `heap_bytes`, `parts` | What kind of game it is |
/// | `index_count`, `index_of`, `position_at`, `predecessors` | Hints for a table of all positions |
/// | `bounds`, `bounds_for`, `candidates`, `estimate`, `playout`, `relaxed`, `suits_proof_numbers` | Hints for the search |
///
/// Hints never change an exact answer as long as they keep their promises, which [`check`](crate::check) tests. Only
/// `outcome` is ever asked about a finished game, unless the game gives [`position_at`](Self::position_at).
#[auto_impl::auto_impl(&, Rc, Arc)]
pub trait Game {
    /// All that the rules need to know about a moment in the game.
    type Position: Clone;
    /// One action of one player. For one that is not `Copy`, such as a path, use its place in your list of moves.
    type Move: Copy + Eq;
    /// What the transposition table files a position under.
    type Key: Clone + Eq + Hash;

    /// If the game is over, what its end adds for the player who would move next.
    fn outcome(&self, position: &Self::Position) -> Option<Score>;

    /// Every legal move, in the order that breaks ties. A pass is a move, so there is at least one.
    fn moves(&self, position: &Self::Position) -> Moves<Self::Move>;

    /// The next position, the points that the move scores, and who moves then.
    fn play(&self, position: &Self::Position, mv: Self::Move) -> Step<Self::Position>;

    /// Equal keys promise equal values. Symmetric positions may share one.
    fn key(&self, position: &Self::Position) -> Self::Key;

    /// If the game is only won, drawn or lost, the outcome of a win. By default a result is a margin.
    ///
    /// It promises that no value is further from zero, which spares the search a proof that nothing is better than a win.
    fn win(&self) -> Option<Score> {
        None
    }

    /// If positions can come back, what endless play is worth to the player to move.
    ///
    /// The default algorithm then uses none of the hints for a search. It finds a near win or loss by looking that far. For anything else it
    /// values every position that can follow, as [`tabulate`](crate::Solver::tabulate) does, so they have to fit in the memory cap. Positions with equal keys
    /// have to be *alike*: their moves score the same, and lead to equal keys again. Mirror images are alike.
    fn endless_play(&self, _position: &Self::Position) -> Option<Endless> {
        None
    }

    /// About how many bytes the position owns on the heap, for the [memory cap](crate::Builder::memory).
    ///
    /// By default a position is taken to own as much as its key. Give this if it owns far more, as a `Vec` does whose key
    /// is one number.
    fn heap_bytes(&self, _position: &Self::Position) -> Option<usize> {
        None
    }

    /// If the game is *impartial*, the independent parts of the position. Each move is made in one part, and changes no
    /// other. A position that does not fall apart is its own only part, and parts with no moves may be left out.
    ///
    /// In an impartial game both players have the same moves, and whoever cannot move loses. So no move scores or earns
    /// another turn, and every outcome is below 0. Equal keys then have to promise equal
    /// [Grundy values](crate::Solver::grundy), as those of mirror images do. If its [`win`](Self::win) is 1, the default
    /// algorithm adds those values up, on one thread, unless it has to report its proofs.
    fn parts(&self, _position: &Self::Position) -> Option<Parts<Self::Position>> {
        None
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

    /// Hint: a position that has this index, if any has.
    ///
    /// A game that gives it promises an index for every position, and for a finished game too unless that is a draw.
    fn position_at(&self, _index: usize) -> Option<Self::Position> {
        None
    }

    /// Hint, where endless play is a draw: each position that has a move to this one, which may be a finished game.
    ///
    /// Give it as a [`Step::again`] if the same player moves in both. It does no harm to list one twice, or one for whose index
    /// [`position_at`](Self::position_at) has none. With these two hints, all indices are valued at once and no move is stored.
    fn predecessors(&self, _position: &Self::Position) -> Option<Moves<Step<Self::Position>>> {
        None
    }

    /// Hint: limits on the value that are known without searching.
    fn bounds(&self, _position: &Self::Position) -> Bounds {
        Bounds::ANY
    }

    /// Hint: limits that take real work, asked only where `bounds` and the transposition table leave "is the value at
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

/// Can a position come back from here?
#[inline]
pub(crate) fn repeats<G: Game>(game: &G, position: &G::Position) -> bool {
    game.outcome(position).is_none() && game.endless_play(position).is_some()
}

/// Is this an unfinished position of an impartial game?
#[inline]
pub(crate) fn is_impartial<G: Game>(game: &G, position: &G::Position) -> bool {
    game.outcome(position).is_none() && game.parts(position).is_some()
}

/// The position after a move of an impartial game.
#[inline]
pub(crate) fn impartial_step<P>(step: Step<P>) -> Result<P, Halt> {
    if step.again || step.points != 0 { Err(Halt::NotImpartial) } else { Ok(step.position) }
}

/// Is an impartial game over?
#[inline]
pub(crate) fn is_lost<G: Game>(game: &G, position: &G::Position) -> Result<bool, Halt> {
    game.outcome(position)
        .map_or(Ok(false), |outcome| if outcome < 0 { Ok(true) } else { Err(Halt::NotImpartial) })
}
