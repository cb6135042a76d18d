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
    #[error("a position has no outcome and no moves; end the game in `outcome`, or offer a pass")]
    NoMoves,
    /// A line of play does not fit in the memory cap.
    ///
    /// This also happens when a textbook algorithm, such as plain minimax, follows a cycle in a game where positions
    /// repeat.
    #[error(
        "a line of play is too long for the memory cap; raise the cap, or if positions come back, use the default algorithm and `Game::endless_play`"
    )]
    TooDeep,
    /// An outcome, a move's points or a sum of them is beyond ±[`MAX_SCORE`].
    ///
    /// For [`tabulate`](crate::Solver::tabulate), the limit is 64 bits instead.
    #[error(
        "a score or a sum of points is beyond ±{MAX_SCORE}; `Solver::tabulate` takes values of up to 64 bits"
    )]
    ScoreOutOfRange,
    /// Two proofs disagree, so the game's key or one of its hints is wrong. Run [`check`](crate::check) to find out
    /// which.
    #[error("two proofs disagree, so a key or a hint is wrong; `check` finds out which")]
    Contradiction,
    /// The named method of [`Game`](crate::Game) breaks its documented promise.
    ///
    /// The solver detects this when the entries of a tabulation are inconsistent with the rules. In a debug build, it
    /// also runs a short check during its first call.
    #[error("`Game::{0}` breaks its promise, so answers could be wrong; `check` shows where")]
    BrokenPromise(&'static str),
    /// The system refused an allocation, although the solver was within its memory cap.
    #[error("the system refused more memory; lower the memory cap")]
    OutOfMemory,
    /// A [`Tree`](crate::Tree) would have more than [`max_tree_nodes`](crate::Builder::max_tree_nodes) nodes, or more
    /// than 2,000 levels.
    #[error("the tree has too many nodes; record fewer levels, or raise `max_tree_nodes`")]
    TreeTooLarge,
    /// A game in which positions repeat has a kind of scoring that [`Endless`](crate::Endless) does not support.
    #[error(
        "a game that repeats has to be only won, lost or drawn, with no points or margins; or else `Game::endless_play` has to name the player who wants endless play, and no move may score against that player"
    )]
    HasPoints,
    /// The answer requires tabulating every reachable position, and those positions do not fit in the memory cap.
    #[error(
        "the positions that can follow do not fit in the memory cap, and only a near win or loss can be proven without them all; raise the cap, or start later"
    )]
    TooManyPositions,
    /// A position repeated, but the game does not implement [`endless_play`](crate::Game::endless_play).
    #[error(
        "a position comes back; say what endless play is worth in `Game::endless_play`, such as `Some(Endless::Draw)`"
    )]
    Cycle,
    /// [`index_of`](crate::Game::index_of) returned an index that is not below
    /// [`index_count`](crate::Game::index_count).
    #[error("`Game::index_of` is not below `Game::index_count`")]
    BadIndex,
    /// A method for impartial games, such as [`grundy`](crate::Solver::grundy), was called on a game that is not
    /// impartial or does not implement [`parts`](crate::Game::parts).
    #[error(
        "this needs an impartial game: it has to implement `parts`, no move may score or earn another turn, and the player who cannot move has to lose"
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

/// The progress that had been made on a [`Strategy`](crate::Strategy) when building it was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{positions} positions, about {:.2}% of its lines of play", f64::from(*.millionths) / 1e4)]
#[non_exhaustive]
pub struct StrategyPart {
    /// The number of positions in the unfinished strategy.
    pub positions: u64,
    /// The estimated fraction of the strategy that was finished, in millionths.
    ///
    /// The estimate assumes that all replies in a position take equal work. In practice the first replies take the
    /// most, because later ones often lead to positions that are already covered.
    pub millionths: u32,
}

/// The partial result of a call that ran out of budget. How much is proven may change between versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unproven<M> {
    /// Proven bounds on the value of the position that was asked about.
    pub range: Bounds,
    /// The best move found so far. This move is proven to be worth at least the lower bound of `range`.
    pub best_move: Option<M>,
    /// The position's value, if it is proven.
    ///
    /// `range` may still be wider than this value. A hint can prove the value without identifying a move that achieves
    /// it, and the lower bound of `range` is only what `best_move` is proven to achieve.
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
    /// Converts the halt to the public error. `so_far` supplies the partial result if the budget ran out.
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
