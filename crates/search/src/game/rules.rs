//! The trait that a game implements.

use std::hash::Hash;

use super::moves::Moves;
use super::score::{Bounds, Score};
use super::step::Step;
use crate::halt::Halt;

/// The result for the player to move if the game goes on for ever. See [`Game::endless_play`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Endless {
    /// Endless play is a draw. In such a game, no move may score points, and all wins must have the same outcome.
    Draw,
    /// Endless play is an infinite gain for the player to move. This player's moves must score 0 or more.
    Win,
    /// Endless play is an infinite loss for the player to move, and so a `Win` for the opponent. This player's moves
    /// must score 0 or less.
    Loss,
}

/// The independent [parts](Game::parts) of a position.
///
/// Build the list with `collect` or `push`. A short list is stored inline, with no heap allocation.
pub type Parts<P> = smallvec::SmallVec<[P; 4]>;

/// The rules of a two-player zero-sum game.
///
/// The *value* of a position is the total that the player to move will gain from there with best play, minus the total
/// that the opponent will gain. Points that were scored earlier do not count.
///
/// | Methods | Purpose |
/// | --- | --- |
/// | `outcome`, `moves`, `play`, `key` | The rules. Only these four are required |
/// | `win`, `endless_play`, `heap_bytes`, `parts` | Describe what kind of game this is |
/// | `index_count`, `index_of`, `position_at`, `predecessors` | Hints for tabulation, which solves every position |
/// | `bounds`, `bounds_for`, `candidates`, `estimate`, `playout`, `relaxed`, `suits_proof_numbers` | Hints for the search |
///
/// A *hint* is an optional method that makes solving faster. The documentation of each hint states its *promise*: the
/// condition that your implementation must meet. A hint that keeps its promise never changes an exact answer, but one
/// that breaks it can make answers wrong. Use [`check`](crate::check) to test the promises.
///
/// The solver passes a finished position only to `outcome`, so the other methods need not handle one. The exception is
/// a game that implements [`position_at`](Self::position_at), where the tabulation hints also receive finished
/// positions.
// The default methods are `#[inline]` so that the compiler can drop the code for unused hints early, which shortens builds.
pub trait Game {
    /// A state of the game, with everything that the rules need in order to continue from it.
    type Position: Clone;
    /// One action by one player.
    ///
    /// If your moves cannot be `Copy`, such as paths of jumps, use each move's index in your own list of moves instead.
    type Move: Copy + Eq;
    /// The type that identifies a position in the transposition table. See [`key`](Self::key).
    type Key: Clone + Eq + Hash;

    /// Returns the final score if the game is over, or `None` if it is not.
    ///
    /// The score is for the player who would move next, and excludes points that moves have already scored. For
    /// example, return `Some(-1)` if the opponent has just made the winning move.
    fn outcome(&self, position: &Self::Position) -> Option<Score>;

    /// Returns every legal move. Where several moves are equally good, the solver picks the first in this list.
    ///
    /// The list must not be empty. If a player has to pass, make the pass a move.
    fn moves(&self, position: &Self::Position) -> Moves<Self::Move>;

    /// Plays `mv`, and returns the next position, the points that the move scores, and who moves next.
    fn play(&self, position: &Self::Position, mv: Self::Move) -> Step<Self::Position>;

    /// Returns the key under which the transposition table stores this position.
    ///
    /// Positions with equal keys must have equal values. Symmetric positions may share a key, which saves work.
    ///
    /// In a game that repeats, or that lasts over 1,000 moves, positions with equal keys must also be *alike*. See
    /// [`endless_play`](Self::endless_play).
    fn key(&self, position: &Self::Position) -> Self::Key;

    /// Returns the score of a win, such as `Some(1)`, for a game that can only be won, drawn or lost.
    ///
    /// This promises that every value is between `-win` and `win`, so the search can stop when it finds a win. The
    /// default, `None`, suits a game that is won by a margin of points. The search then also has to prove that no
    /// larger margin is possible.
    #[inline]
    fn win(&self) -> Option<Score> {
        None
    }

    /// Returns the result of endless play for the player to move. Implement this if positions can repeat.
    ///
    /// For such a game, the default algorithm ignores the search hints. It solves every reachable position, as
    /// [`tabulate`](crate::Solver::tabulate) does, so those positions must fit in the memory cap. The exception is a
    /// forced win or loss within a few moves, which a short search can find where endless play is a draw.
    ///
    /// Keys must then keep a stronger promise. Positions with equal keys must be *alike*: their moves score the same
    /// points, and lead to positions that again have equal keys. For example, mirror images are alike.
    #[inline]
    fn endless_play(&self, _position: &Self::Position) -> Option<Endless> {
        None
    }

    /// Returns roughly how many bytes the position owns on the heap, for the [memory cap](crate::Builder::memory).
    ///
    /// By default, a position is assumed to own as much as its key. Implement this if it owns far more, for example if
    /// the position is a `Vec` and the key is a single number.
    #[inline]
    fn heap_bytes(&self, _position: &Self::Position) -> Option<usize> {
        None
    }

    /// Splits a position of an *impartial* game into independent parts.
    ///
    /// In an impartial game, both players have the same moves, and the player who cannot move loses. So no move may
    /// score points or earn another turn, and every outcome must be negative.
    ///
    /// Each move must be made in one part and leave the others unchanged. If a position does not split, return it as
    /// the only part. Parts that have no moves may be omitted. Positions with equal keys must have equal
    /// [Grundy values](crate::Solver::grundy), as mirror images do.
    ///
    /// If [`win`](Self::win) returns `Some(1)`, the default algorithm solves the parts separately, on one thread, and
    /// combines their Grundy values. A solver that reports proofs to [`on_proof`](crate::Solver::on_proof) searches
    /// whole positions instead.
    #[inline]
    fn parts(&self, _position: &Self::Position) -> Option<Parts<Self::Position>> {
        None
    }

    /// Returns the number of indices. Every result of [`index_of`](Self::index_of) must be below this number.
    #[inline]
    fn index_count(&self) -> usize {
        0
    }

    /// Hint: returns an index for the position, which [`tabulate`](crate::Solver::tabulate) uses instead of the key.
    ///
    /// The values are then stored in an array, which is several times as fast as a hash table. Positions may share an
    /// index only under the same conditions as they may share a key.
    #[inline]
    fn index_of(&self, _position: &Self::Position) -> Option<usize> {
        None
    }

    /// Hint: returns a position that has this index, or `None` if the index is unused.
    ///
    /// This is the inverse of [`index_of`](Self::index_of). A game that implements it must have an index for every
    /// position. That includes finished positions, except for draws.
    #[inline]
    fn position_at(&self, _index: usize) -> Option<Self::Position> {
        None
    }

    /// Hint: returns every position that has a move leading to `position`.
    ///
    /// `position` may be finished. Wrap each predecessor in [`Step::again`] if the same player moves in both positions,
    /// and otherwise in [`Step::turn`]. A predecessor whose index is unused according to
    /// [`position_at`](Self::position_at) is harmless. Duplicates are allowed, but the solver is several times as fast
    /// if each predecessor is listed once for each of its moves to `position`, and no two positions share an index.
    ///
    /// This hint is used only where endless play is a draw. Together with `position_at`, it lets the solver value all
    /// indices by retrograde analysis without storing any moves.
    #[inline]
    fn predecessors(&self, _position: &Self::Position) -> Option<Moves<Step<Self::Position>>> {
        None
    }

    /// Hint: returns bounds on the value that are known without searching. The bounds must contain the true value.
    #[inline]
    fn bounds(&self, _position: &Self::Position) -> Bounds {
        Bounds::ANY
    }

    /// Hint: returns bounds on the value that are too expensive to compute in [`bounds`](Self::bounds).
    ///
    /// The search calls this only when it needs to know whether the value is at least `target`, and neither `bounds`
    /// nor the transposition table can tell.
    ///
    /// The result must contain the true value, whatever `target` is. The target is passed so that you can give up
    /// early, and return [`Bounds::ANY`], when your bounds would not answer that question.
    #[inline]
    fn bounds_for(&self, _position: &Self::Position, _target: Score) -> Bounds {
        Bounds::ANY
    }

    /// Hint: returns the moves that are worth searching, with the most promising first.
    ///
    /// Every move must be legal, and at least one must be a best move. The search tries the moves in your order.
    /// Without this hint, it tries all moves and learns a move ordering as it goes.
    ///
    /// This method is not called for a position whose [`bounds`](Self::bounds) are exact.
    #[inline]
    fn candidates(&self, position: &Self::Position) -> Moves<Self::Move> {
        self.moves(position).unranked()
    }

    /// Hint: returns a guess at the value. A bad guess cannot make an exact answer wrong.
    ///
    /// A depth-limited search uses the guess to evaluate its leaves. An exact search uses it as the first value to
    /// test.
    #[inline]
    fn estimate(&self, _position: &Self::Position) -> Score {
        0
    }

    /// Hint: plays one fast, mostly random game from `position`, and returns its result for the player to move. A bad
    /// playout cannot make an exact answer wrong.
    ///
    /// [`choose`](crate::Solver::choose) uses playouts, and so may a search that has to learn its own move ordering. If
    /// this method returns `None`, the solver plays random [`candidates`](Self::candidates) instead. Your own playout
    /// can be faster, and can include obvious replies.
    ///
    /// Derive all random choices from `seed`. Append the moves of the player to move to `played[0]`, and the opponent's
    /// to `played[1]`. The moves may be in any order, but the solver reads them fastest in the order of
    /// [`moves`](Self::moves).
    #[inline]
    fn playout(
        &self,
        _position: &Self::Position,
        _seed: u64,
        _played: &mut [Vec<Self::Move>; 2],
    ) -> Option<Score> {
        None
    }

    /// Hint: returns a variant of `position` that is easier to search, because one player has been handicapped.
    ///
    /// If `favours_mover` is true, the variant's value must be at least the value of `position`. Otherwise it must be
    /// at most that value. For example, a variant in which the opponent cannot win favours the player to move.
    ///
    /// This method is called only at the root of a search. The solver then alternates between the real position and its
    /// variants until one of them answers the question.
    #[inline]
    fn relaxed(&self, _position: &Self::Position, _favours_mover: bool) -> Option<Self::Position> {
        None
    }

    /// Hint: returns whether a narrow line of forcing moves is likely to decide this position.
    ///
    /// If this returns true, the default algorithm alternates between alpha-beta and
    /// [proof-number search](crate::Algorithm::ProofNumber). A bad guess only costs time.
    #[inline]
    fn suits_proof_numbers(&self, _position: &Self::Position) -> bool {
        false
    }
}

/// Returns whether `position` is unfinished and the game declares that positions can repeat from there.
#[inline]
pub(crate) fn repeats<G: Game>(game: &G, position: &G::Position) -> bool {
    game.outcome(position).is_none() && game.endless_play(position).is_some()
}

/// Returns whether `position` is an unfinished position of an impartial game.
#[inline]
pub(crate) fn is_impartial<G: Game>(game: &G, position: &G::Position) -> bool {
    game.outcome(position).is_none() && game.parts(position).is_some()
}

/// Returns the position after `step`. Fails if the move scores or earns another turn, which an impartial game forbids.
#[inline]
pub(crate) fn impartial_step<P>(step: Step<P>) -> Result<P, Halt> {
    if step.again || step.points() != 0 { Err(Halt::NotImpartial) } else { Ok(step.position) }
}

/// Returns whether an impartial game is over, which means that the player to move has lost. Fails on any other outcome.
#[inline]
pub(crate) fn is_lost<G: Game>(game: &G, position: &G::Position) -> Result<bool, Halt> {
    game.outcome(position)
        .map_or(Ok(false), |outcome| if outcome < 0 { Ok(true) } else { Err(Halt::NotImpartial) })
}
