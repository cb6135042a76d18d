//! The ways in which a call ends without an answer.

use crate::game::{Bounds, MAX_SCORE, Score};
use crate::halt::Halt;

/// Why a call has no answer. `M` is the game's move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error<M> {
    /// The [`Budget`](crate::Budget) ran out. The solver stays usable, and keeps what it proved.
    #[error("{}", .0.sentence())]
    Unproven(Unproven<M>),
    /// A position has no outcome and no moves, or no candidates.
    #[error("a position has no outcome and no moves; end the game in `outcome`, or offer a pass")]
    NoMoves,
    /// A line of play does not fit in the memory cap. Or the game repeats, and a textbook algorithm went round in circles.
    #[error(
        "a line of play is too long for the memory cap; raise the cap, or if positions come back, use the default algorithm and `Game::endless_play`"
    )]
    TooDeep,
    /// An outcome, a move's points or a sum of them is beyond [`MAX_SCORE`]; or for
    /// [`tabulate`](crate::Solver::tabulate), beyond 64 bits.
    #[error(
        "a score or a sum of points is beyond ±{MAX_SCORE}; `Solver::tabulate` takes values of up to 64 bits"
    )]
    ScoreOutOfRange,
    /// Two proofs disagree, so a key or a hint is wrong. [`check`](crate::check) finds out which.
    #[error("two proofs disagree, so a key or a hint is wrong; `check` finds out which")]
    Contradiction,
    /// This method of the game breaks its promise. A tabulation that did not fit the rules has shown that, or in a debug
    /// build the check that a solver's first call makes.
    #[error("`Game::{0}` breaks its promise, so answers could be wrong; `check` shows where")]
    BrokenPromise(&'static str),
    /// The system refused memory that was within the solver's cap.
    #[error("the system refused more memory; lower the memory cap")]
    OutOfMemory,
    /// A [`Tree`](crate::Tree) would hold more than [`max_tree_nodes`](crate::Builder::max_tree_nodes), or
    /// more than 2,000 levels.
    #[error("the tree has too many nodes; record fewer levels, or raise `max_tree_nodes`")]
    TreeTooLarge,
    /// A game that repeats has points or margins of a kind that [`Endless`](crate::Endless) does not cover.
    #[error(
        "a game that repeats has to be only won, lost or drawn, with no points or margins; or else `Game::endless_play` has to name the player who wants endless play, and no move may score against that player"
    )]
    HasPoints,
    /// All the positions have to be listed, and they do not fit in the memory cap.
    #[error(
        "the positions that can follow do not fit in the memory cap, and only a near win or loss can be proven without them all; raise the cap, or start later"
    )]
    TooManyPositions,
    /// A position came back, in a game that gives no [`endless_play`](crate::Game::endless_play).
    #[error(
        "a position comes back; say what endless play is worth in `Game::endless_play`, such as `Some(Endless::Draw)`"
    )]
    Cycle,
    /// [`index_of`](crate::Game::index_of) is not below [`index_count`](crate::Game::index_count).
    #[error("`Game::index_of` is not below `Game::index_count`")]
    BadIndex,
    /// A question about sums was asked of a game that gives no [`parts`](crate::Game::parts), or is not impartial.
    #[error(
        "an impartial game gives its `parts`, no move scores or earns another turn, and whoever cannot move has lost"
    )]
    NotImpartial,
    /// The memory ran out while a [`Strategy`](crate::Strategy) was being made.
    #[error("the memory ran out when the strategy had {0}")]
    StrategyTooLarge(StrategyPart),
}

impl<M> Error<M> {
    /// The same error, with another form of the move that it may hold.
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

/// How far a [`Strategy`](crate::Strategy) had come when it was cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{positions} positions, about {:.2}% of its lines of play", f64::from(*.millionths) / 1e4)]
#[non_exhaustive]
pub struct StrategyPart {
    /// The positions that it held.
    pub positions: u64,
    /// The millionths of it that were finished, if each reply counts the same. The first replies take the most, since
    /// later ones lead to positions that it holds already.
    pub millionths: u32,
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
