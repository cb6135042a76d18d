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
    /// Endless play is a draw. In such a game, no move may score points, and all wins must be equally large:
    /// [`Game::outcome`] may return only 0, one positive number, or that number's negation.
    Draw,
    /// Endless play is an infinite gain for the player to move. Each of this player's moves must score 0 or more
    /// points.
    Win,
    /// Endless play is an infinite loss for the player to move. Each of this player's moves must score 0 or fewer
    /// points. For the opponent, endless play is a `Win`.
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
/// The solver passes a finished position only to `outcome`, so the other methods need not handle one. There is one
/// exception: if a game implements [`position_at`](Self::position_at), then its hints for tabulation (see the table
/// above) also receive finished positions.
// The default methods are `#[inline]` to shorten builds. The attribute lets the compiler discard, at an early stage,
// the solver's code for the hints that a game does not implement.
pub trait Game {
    /// A state of the game, with everything that the rules need in order to continue from it.
    type Position: Clone;
    /// One action by one player.
    ///
    /// Some moves cannot be `Copy`, such as a sequence of jumps that is stored in a `Vec`. In that case, keep your own
    /// list of a position's moves, and use an index into that list as the `Move`.
    type Move: Copy + Eq;
    /// The type that identifies a position in the transposition table. See [`key`](Self::key).
    type Key: Clone + Eq + Hash;

    /// Returns the final score if the game is over, or `None` if it is not.
    ///
    /// The score is for the player who would move next, and excludes any points that were scored by earlier moves. For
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
    /// If positions can repeat, or if a game can last over 1,000 moves, positions with equal keys must also be *alike*.
    /// This means that their moves score the same points, and lead to positions that again have equal keys. See
    /// [`endless_play`](Self::endless_play).
    fn key(&self, position: &Self::Position) -> Self::Key;

    /// Returns the score of a win, such as `Some(1)`, for a game that can only be won, drawn or lost.
    ///
    /// Returning `Some(win)` promises that every value is between `-win` and `win`, so the search can stop when it
    /// finds a win. The default, `None`, suits a game that is won by a margin of points. With `None`, a search that
    /// finds a win must also prove that no larger margin is possible.
    #[inline]
    fn win(&self) -> Option<Score> {
        None
    }

    /// Returns the result of endless play for the player to move. Implement this if positions can repeat.
    ///
    /// If positions can repeat, the default algorithm ignores the hints for the search, such as `bounds` and
    /// `candidates`. It solves every reachable position, as [`tabulate`](crate::Solver::tabulate) does, so those
    /// positions must fit in the memory cap. There is one exception. If endless play is a draw, a short search can find
    /// a forced win or loss within a few moves, without solving every position.
    ///
    /// If positions can repeat, `key` must also keep a stronger promise. Positions with equal keys must be *alike*:
    /// their moves score the same points, and lead to positions that again have equal keys. For example, mirror images
    /// are alike.
    ///
    /// Return `Some` in every unfinished position, even in a phase of the game that can no longer repeat.
    #[inline]
    fn endless_play(&self, _position: &Self::Position) -> Option<Endless> {
        None
    }

    /// Returns roughly how many bytes the position owns on the heap, for the [memory cap](crate::Builder::memory).
    ///
    /// By default, a position is assumed to own as much heap memory as its key. Implement this method if a position
    /// owns far more, for example if the position is a `Vec` and the key is a single number.
    #[inline]
    fn heap_bytes(&self, _position: &Self::Position) -> Option<usize> {
        None
    }

    /// Splits a position of an *impartial* game into independent parts.
    ///
    /// In an impartial game, both players have the same moves, and the player who cannot move loses. So a move must not
    /// score points or earn another turn, and `outcome` must be negative for every finished position.
    ///
    /// Each move must be made in one part and leave the others unchanged. If a position does not split, return it as
    /// the only part. Parts that have no moves may be omitted. Positions with equal keys must have equal
    /// [Grundy values](crate::Solver::grundy), as mirror images do.
    ///
    /// If [`win`](Self::win) returns `Some(1)`, the default algorithm solves the parts separately, on one thread, and
    /// combines their Grundy values. But if the solver has an [`on_proof`](crate::Solver::on_proof) callback, it
    /// searches whole positions instead.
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
    /// The values are then stored in an array, which is several times as fast as a hash table. Two positions may share
    /// an index only if they would also be allowed to share a [`key`](Self::key).
    #[inline]
    fn index_of(&self, _position: &Self::Position) -> Option<usize> {
        None
    }

    /// Hint: returns a position that has this index, or `None` if the index is unused.
    ///
    /// This is the inverse of [`index_of`](Self::index_of). If a game implements `position_at`, then `index_of` must
    /// return an index for every position, even a finished one. The one exception is a finished position that is a
    /// draw: for that, `index_of` may return `None`.
    #[inline]
    fn position_at(&self, _index: usize) -> Option<Self::Position> {
        None
    }

    /// Hint: returns every position that has a move leading to `position`.
    ///
    /// `position` may be finished. Wrap each predecessor in [`Step::again`] if the same player moves in both positions,
    /// and otherwise in [`Step::turn`].
    ///
    /// The list may contain duplicates. It may also contain a position with an unused index. An index is unused if
    /// [`position_at`](Self::position_at) returns `None` for it.
    ///
    /// The solver is several times as fast if both of these hold:
    ///
    /// - A predecessor with `n` moves to `position` is listed exactly `n` times.
    /// - No two positions share an index.
    ///
    /// This hint is used only if endless play is a draw. Together with `position_at`, it lets the solver use retrograde
    /// analysis, which works backwards from the finished positions. The solver then finds the value at every index
    /// without storing any moves.
    ///
    /// The solver asks only for the predecessors of the position that `position_at` returns. So positions that share an
    /// index must have predecessors with the same indices, as mirror images do.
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
    /// early, and return [`Bounds::ANY`], when your bounds would not show whether the value is at least `target`.
    #[inline]
    fn bounds_for(&self, _position: &Self::Position, _target: Score) -> Bounds {
        Bounds::ANY
    }

    /// Hint: returns the moves that are worth searching, with the most promising first.
    ///
    /// Every move in the list must be legal, and at least one must be a best move. The search tries the moves in your
    /// order. Without this hint, the search tries all moves and learns a move ordering as it goes.
    ///
    /// This method is not called for a position whose [`bounds`](Self::bounds) are exact.
    #[inline]
    fn candidates(&self, position: &Self::Position) -> Moves<Self::Move> {
        self.moves(position).unranked()
    }

    /// Hint: returns a guess at the value. A bad guess cannot make an exact answer wrong.
    ///
    /// A depth-limited search uses the guess to evaluate its leaves. An exact search begins by testing whether the
    /// value is at least the guess.
    #[inline]
    fn estimate(&self, _position: &Self::Position) -> Score {
        0
    }

    /// Hint: plays fast, mostly random moves from `position` to the end, and returns the result for the player to move.
    /// A bad playout cannot make an exact answer wrong.
    ///
    /// [`choose`](crate::Solver::choose) uses playouts. A search may also use them to learn a move ordering, if the
    /// game does not order its moves. If this method returns `None`, the solver plays random
    /// [`candidates`](Self::candidates) instead. Your own playout can be faster, and can include obvious replies.
    ///
    /// Derive all random choices from `seed`. Append the moves of the player to move to `played[0]`, and the opponent's
    /// to `played[1]`. The moves may be in any order, but the solver processes them fastest if they are in the order in
    /// which [`moves`](Self::moves) lists them.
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
    /// This method is called only at the root of a search. To test whether the value of `position` is at least some
    /// target, the solver alternates between searching `position` and searching its variants. It stops as soon as one
    /// of those searches answers the question.
    #[inline]
    fn relaxed(&self, _position: &Self::Position, _favours_mover: bool) -> Option<Self::Position> {
        None
    }

    /// Hint: returns whether this position is likely to be decided by a series of forcing moves, each of which leaves
    /// the opponent few replies.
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

/// Returns the position after `step`. Fails if the move scores points or earns another turn, which an impartial game
/// forbids.
#[inline]
pub(crate) fn impartial_step<P>(step: Step<P>) -> Result<P, Halt> {
    if step.again || step.points() != 0 { Err(Halt::NotImpartial) } else { Ok(step.position) }
}

/// Returns whether an impartial game is over, which means that the player to move has lost. Fails if the game has ended
/// in a draw or in a win for that player, because an impartial game cannot end that way.
#[inline]
pub(crate) fn is_lost<G: Game>(game: &G, position: &G::Position) -> Result<bool, Halt> {
    game.outcome(position)
        .map_or(Ok(false), |outcome| if outcome < 0 { Ok(true) } else { Err(Halt::NotImpartial) })
}
