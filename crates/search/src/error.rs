//! The errors that a call to the solver can return.
//!
//! A *hint* is an optional method of `Game` that speeds up solving. A method's *promise* is its documented contract.

use crate::game::{Bounds, MAX_SCORE, Score};
use crate::halt::Halt;

/// The reason why a call to the solver has no answer. `M` is the game's move type.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error<M> {
    /// The [`Budget`](crate::Budget) ran out. The solver stays usable, and keeps what it has proved.
    #[error("{}", .0.sentence())]
    Unproven(Unproven<M>),
    /// An unfinished position has no moves, or no [`candidates`](crate::Game::candidates).
    #[error(
        "a position has no outcome and no moves; end the game in `outcome`, or add a pass move"
    )]
    NoMoves,
    /// A line of play does not fit in the memory cap.
    ///
    /// This error also occurs if positions can repeat and the solver uses one of the simple algorithms, such as
    /// `Algorithm::Minimax`. Such an algorithm may go round a cycle until the line of play is too long.
    #[error(
        "a line of play is too long for the memory cap; raise the cap, or if positions can repeat, use the default algorithm and implement `Game::endless_play`"
    )]
    TooDeep,
    /// An outcome, the points of one move, or the total along a line of play is beyond ±[`MAX_SCORE`].
    ///
    /// [`tabulate`](crate::Solver::tabulate) has a higher limit: its numbers only have to fit in 64 bits.
    #[error(
        "a score or a sum of points is beyond ±{MAX_SCORE}; `Solver::tabulate` takes values of up to 64 bits"
    )]
    ScoreOutOfRange,
    /// The solver proved two contradictory bounds on one value, so the game's key or one of its hints is wrong. Run
    /// [`check`](crate::check) to find out which.
    #[error("two proofs disagree, so a key or a hint is wrong; `check` finds out which")]
    Contradiction,
    /// The named method of [`Game`](crate::Game) breaks its documented promise.
    ///
    /// The solver can detect this in two ways. After tabulating (solving every position), it may find that the computed
    /// values are inconsistent with the rules. In a debug build, it also runs a short check of the game during its
    /// first call.
    #[error("`Game::{0}` breaks its promise, so answers could be wrong; `check` shows where")]
    BrokenPromise(&'static str),
    /// The system refused an allocation, although the solver was within its memory cap.
    #[error("the system refused more memory; lower the memory cap")]
    OutOfMemory,
    /// A [`Tree`](crate::Tree) would have more than [`max_tree_nodes`](crate::Builder::max_tree_nodes) nodes, or more
    /// than 2,000 levels.
    #[error(
        "the tree has too many nodes, or more than 2,000 levels; record fewer levels, or raise `max_tree_nodes` to allow more nodes"
    )]
    TreeTooLarge,
    /// The game's positions can repeat, and it uses scoring that is not allowed in that case. For the allowed scoring,
    /// see [`Endless`](crate::Endless).
    #[error(
        "this scoring is not supported when positions can repeat; if endless play is a draw, moves must not score points, and all wins must have the same outcome; otherwise `Game::endless_play` must always favour the same player, and any points must favour that player too"
    )]
    HasPoints,
    /// The answer requires solving and storing every reachable position, and those positions do not fit in the memory
    /// cap.
    #[error(
        "the reachable positions do not fit in the memory cap, so only a win or loss within a few moves can be proven; raise the cap, or start from a position later in the game"
    )]
    TooManyPositions,
    /// A position repeated, but the game does not implement [`endless_play`](crate::Game::endless_play).
    #[error(
        "a position repeats; say what endless play is worth in `Game::endless_play`, such as `Some(Endless::Draw)`"
    )]
    Cycle,
    /// [`index_of`](crate::Game::index_of) returned an index that is not below
    /// [`index_count`](crate::Game::index_count).
    #[error("`Game::index_of` returned an index that is not below `Game::index_count`")]
    BadIndex,
    /// A method for impartial games, such as [`grundy`](crate::Solver::grundy), was called on an unsuitable game.
    /// Either the game does not implement [`parts`](crate::Game::parts), or the game is not impartial. See `parts` for
    /// the definition of *impartial*.
    #[error(
        "this needs an impartial game: the game has to implement `parts`, no move may score points or earn another turn, and the player who cannot move has to lose"
    )]
    NotImpartial,
    /// The memory ran out while a [`Strategy`](crate::Strategy) was being built.
    #[error("the memory ran out when the strategy had {0}")]
    StrategyTooLarge(StrategyPart),
}

impl<M> Error<M> {
    /// Converts the move inside the error, if there is one, to another type.
    pub fn map_move<N>(self, change: impl FnOnce(M) -> N) -> Error<N> {
        match self {
            Self::Unproven(Unproven { range, best_move, value, strategy }) => {
                Error::Unproven(Unproven {
                    range,
                    best_move: best_move.map(change),
                    value,
                    strategy,
                })
            }
            Self::NoMoves => Error::NoMoves,
            Self::TooDeep => Error::TooDeep,
            Self::ScoreOutOfRange => Error::ScoreOutOfRange,
            Self::Contradiction => Error::Contradiction,
            Self::BrokenPromise(method) => Error::BrokenPromise(method),
            Self::OutOfMemory => Error::OutOfMemory,
            Self::TreeTooLarge => Error::TreeTooLarge,
            Self::HasPoints => Error::HasPoints,
            Self::TooManyPositions => Error::TooManyPositions,
            Self::Cycle => Error::Cycle,
            Self::BadIndex => Error::BadIndex,
            Self::NotImpartial => Error::NotImpartial,
            Self::StrategyTooLarge(part) => Error::StrategyTooLarge(part),
        }
    }
}

/// How far the solver got in building a [`Strategy`](crate::Strategy) before it stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{positions} positions, about {:.2}% of its lines of play", f64::from(*.millionths) / 1e4)]
#[non_exhaustive]
pub struct StrategyPart {
    /// The number of positions in the unfinished strategy.
    pub positions: u64,
    /// The estimated fraction of the strategy that was finished, in millionths.
    ///
    /// A strategy has to cover every move that the opponent can make. The estimate assumes that all the opponent's
    /// moves in a position take equal work. In practice the first moves take the most work, because later moves often
    /// lead to positions that the strategy already covers.
    pub millionths: u32,
}

/// The partial result of a call that ran out of budget. How much is proven may change between versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unproven<M> {
    /// Proven bounds on the value of the position that was asked about.
    pub range: Bounds,
    /// The best move found so far. This move's value is proven to be at least the lower bound of `range`.
    pub best_move: Option<M>,
    /// The position's value, if it is proven.
    ///
    /// The lower bound of `range` may still be below this value, because that bound is only what `best_move` is proven
    /// to achieve. For example, `Game::bounds` can prove the value without identifying a best move.
    pub value: Option<Score>,
    /// The progress on the strategy, if the call was building one.
    pub strategy: Option<StrategyPart>,
}

impl<M> Unproven<M> {
    pub(crate) const NOTHING: Self =
        Self { range: Bounds::ANY, best_move: None, value: None, strategy: None };

    fn sentence(&self) -> String {
        match (self.strategy, self.value) {
            (Some(part), _) => format!("the budget ran out when the strategy had {part}"),
            (_, Some(value)) => {
                format!("the value is {value}, but the budget ran out before the rest was proven")
            }
            _ => format!("the budget ran out before a proof; the value is {}", self.range),
        }
    }
}

impl Halt {
    /// Converts this internal reason for stopping a search to the public [`Error`]. `so_far` supplies the partial
    /// result if the budget ran out.
    pub(crate) fn into_error<M>(self, so_far: impl FnOnce() -> Unproven<M>) -> Error<M> {
        match self {
            Self::Budget | Self::TooManyRevisits | Self::Reordered | Self::NotSmall => {
                Error::Unproven(so_far())
            }
            Self::NoMoves => Error::NoMoves,
            Self::TooDeep | Self::OutOfStack => Error::TooDeep,
            Self::ScoreOutOfRange => Error::ScoreOutOfRange,
            Self::Contradiction | Self::BrokenHint => Error::Contradiction,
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
