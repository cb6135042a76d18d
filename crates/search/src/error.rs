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
    /// A line of play is longer than [`max_depth`](crate::Builder::max_depth), or than the memory cap allows. A game
    /// that is long, or that repeats, says so in [`play_length`](crate::Game::play_length).
    TooDeep,
    /// An outcome, a move's points or a sum of them is beyond [`MAX_SCORE`]; or for
    /// [`tabulate`](crate::Solver::tabulate), beyond 64 bits.
    ScoreOutOfRange,
    /// Two proofs disagree, so a key or a hint is wrong. [`check`](crate::check) finds out which.
    Contradiction,
    /// The system refused memory that was within the solver's cap.
    OutOfMemory,
    /// A [`Tree`](crate::Tree) would hold more than [`max_tree_nodes`](crate::Builder::max_tree_nodes), or
    /// more than 2,000 levels.
    TreeTooLarge,
    /// A game that repeats has points or margins of a kind that [`Length`](crate::Length) does not cover.
    HasPoints,
    /// The positions for [`tabulate`](crate::Solver::tabulate) or [`retrograde`](crate::Solver::retrograde) do not fit
    /// in the memory cap.
    TooManyPositions,
    /// A position came back, in a game whose [`play_length`](crate::Game::play_length) does not allow for that.
    Cycle,
    /// [`index_of`](crate::Game::index_of) is not below [`index_count`](crate::Game::index_count).
    BadIndex,
    /// A move scores or earns another turn, or a finished game is not lost, though the game says it is [`Impartial`](crate::Impartial).
    NotImpartial,
    /// The memory ran out while a [`Strategy`](crate::Strategy) was being made.
    StrategyTooLarge(StrategyPart),
}

/// How far a [`Strategy`](crate::Strategy) had come when it was cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StrategyPart {
    /// The positions that it held.
    pub positions: u64,
    /// The millionths of it that were finished, if each reply counts the same. The first replies take the most, since
    /// later ones lead to positions that it holds already.
    pub millionths: u32,
}

impl fmt::Display for StrategyPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} positions, about {:.2}% of its lines of play",
            self.positions,
            f64::from(self.millionths) / 1e4
        )
    }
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
    /// How far the strategy had come, if one was being made.
    pub strategy: Option<StrategyPart>,
}

impl<M> Unproven<M> {
    pub(crate) const NOTHING: Self =
        Self { range: Bounds::ANY, best_move: None, value: None, strategy: None };
}

impl<M> fmt::Display for Error<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unproven(Unproven { strategy: Some(part), .. }) => {
                write!(f, "the budget ran out when the strategy had {part}")
            }
            Self::StrategyTooLarge(part) => {
                write!(f, "the memory ran out when the strategy had {part}")
            }
            Self::NotImpartial => write!(
                f,
                "in an impartial game no move scores or earns another turn, and whoever cannot move has lost"
            ),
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
                "a line of play is too long for `max_depth` or the memory cap; if the game is long or repeats, say so in `Game::play_length`, or use `Solver::tabulate` or `Solver::retrograde`"
            ),
            Self::ScoreOutOfRange => write!(
                f,
                "a score or a sum of points is beyond ±{MAX_SCORE}; `Solver::tabulate` takes values of up to 64 bits"
            ),
            Self::Contradiction => write!(
                f,
                "two proofs disagree, so a key or a hint is wrong; `search::check` finds out which"
            ),
            Self::OutOfMemory => write!(f, "the system refused more memory; lower the memory cap"),
            Self::HasPoints => write!(
                f,
                "a game that repeats has to be only won, lost or drawn, with no points or margins; or else `Game::play_length` has to name the player who wants endless play, and no move may score against that player"
            ),
            Self::Cycle => write!(
                f,
                "a position or its key comes back; say what endless play is worth in `Game::play_length`"
            ),
            Self::BadIndex => write!(f, "`Game::index_of` is not below `Game::index_count`"),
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
            Self::Budget | Self::Repeating | Self::Reordered => Error::Unproven(so_far()),
            Self::NoMoves => Error::NoMoves,
            Self::TooDeep | Self::OutOfStack => Error::TooDeep,
            Self::ScoreOutOfRange => Error::ScoreOutOfRange,
            Self::Contradiction => Error::Contradiction,
            Self::OutOfMemory | Self::Crowded => Error::OutOfMemory,
            Self::TreeTooLarge => Error::TreeTooLarge,
            Self::HasPoints => Error::HasPoints,
            Self::Cycle => Error::Cycle,
            Self::NotImpartial => Error::NotImpartial,
            Self::BadIndex => Error::BadIndex,
            Self::TooManyPositions => Error::TooManyPositions,
        }
    }
}
