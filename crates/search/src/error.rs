//! The ways in which a call ends without an answer.

use std::fmt;

use crate::game::{Bounds, MAX_SCORE, Score};
use crate::halt::Halt;

/// Why a call has no answer. `M` is the game's move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error<M> {
    /// The [`Budget`](crate::Budget) ran out. The solver stays usable, and keeps what it proved.
    Unproven(Unproven<M>),
    /// A position has no outcome and no moves, or no candidates.
    NoMoves,
    /// A line of play is longer than [`max_depth`](crate::Builder::max_depth): most likely a cycle.
    /// A game that repeats needs [`retrograde`](crate::Solver::retrograde).
    TooDeep,
    /// An outcome, a move's points or a sum of them is beyond [`MAX_SCORE`].
    ScoreOutOfRange,
    /// Two proofs disagree, so a key or a hint is wrong. [`check`](crate::check) finds out which.
    Contradiction,
    /// The system refused memory that was within the solver's cap.
    OutOfMemory,
    /// A [`Tree`](crate::Tree) would hold more than [`max_tree_nodes`](crate::Builder::max_tree_nodes).
    TreeTooLarge,
    /// [`retrograde`](crate::Solver::retrograde) met a move that scores, or wins of different sizes.
    HasPoints,
    /// The positions for [`retrograde`](crate::Solver::retrograde) do not fit in the memory cap.
    TooManyPositions,
}

/// What was known when the budget ran out. How much that is may change between versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unproven<M> {
    /// A proven range for the value of the position that was asked about.
    pub range: Bounds,
    /// The best move so far. It is proven to be worth at least the lower end of `range`.
    pub best_move: Option<M>,
    /// The value, if that much is proven. A hint can prove it without naming a move, so `range` may
    /// be wider.
    pub value: Option<Score>,
}

impl<M> Unproven<M> {
    pub(crate) const NOTHING: Self = Self { range: Bounds::ANY, best_move: None, value: None };
}

impl<M> fmt::Display for Error<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unproven(Unproven { value: Some(value), .. }) => {
                write!(f, "the value is {value}, but the budget ran out before the rest was proven")
            }
            Self::Unproven(Unproven { range, .. }) => {
                write!(f, "the budget ran out before a proof; the value is {range}")
            }
            Self::NoMoves => write!(
                f,
                "a position has no outcome and no moves; end the game in `outcome`, or offer a pass"
            ),
            Self::TooDeep => write!(
                f,
                "a line of play is too long; if positions can repeat, use `Solver::retrograde`, and if not, raise `max_depth`"
            ),
            Self::ScoreOutOfRange => write!(f, "a score or a sum of points is beyond ±{MAX_SCORE}"),
            Self::Contradiction => write!(
                f,
                "two proofs disagree, so a key or a hint is wrong; `search::check` finds out which"
            ),
            Self::OutOfMemory => write!(f, "the system refused more memory; lower the memory cap"),
            Self::HasPoints => write!(
                f,
                "retrograde analysis is for games that are only won, lost or drawn, and this one has points or margins"
            ),
            Self::TooManyPositions => {
                write!(
                    f,
                    "the positions that can follow do not fit in the memory cap; raise it, or start later"
                )
            }
            Self::TreeTooLarge => {
                write!(
                    f,
                    "the tree has too many nodes; record fewer levels, or raise `max_tree_nodes`"
                )
            }
        }
    }
}

impl<M: fmt::Debug> std::error::Error for Error<M> {}

impl Halt {
    pub(crate) fn into_error<M>(self, so_far: impl FnOnce() -> Unproven<M>) -> Error<M> {
        match self {
            Self::Budget => Error::Unproven(so_far()),
            Self::NoMoves => Error::NoMoves,
            Self::TooDeep => Error::TooDeep,
            Self::ScoreOutOfRange => Error::ScoreOutOfRange,
            Self::Contradiction => Error::Contradiction,
            Self::OutOfMemory | Self::Crowded => Error::OutOfMemory,
            Self::TreeTooLarge => Error::TreeTooLarge,
            Self::HasPoints => Error::HasPoints,
            Self::TooManyPositions => Error::TooManyPositions,
        }
    }
}
