//! The internal error type, which unwinds a search that stops early.

/// The reason why a search stopped early.
///
/// A `Halt` is one byte, so that the results of recursive calls stay in registers. The solver converts it to an
/// [`Error`](crate::Error) at the end of the call, and most variants have the same meaning as the error of the same
/// name. Four variants only signal to an outer loop, and never reach the caller: `Crowded`, `TooManyRevisits`,
/// `Reordered` and `NotSmall`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// A time or node limit was reached, or the search was cancelled.
    Budget,
    /// The shared transposition table needs to grow. The threads stop, grow it, and restart the search.
    Crowded,
    /// The null-window searches for a value keep revisiting the same positions. The solver then tries memoised minimax.
    TooManyRevisits,
    /// The search has found a better move ordering, and restarts with it.
    Reordered,
    /// The plain search, which handles small subtrees, has used up its node budget. The tuned search takes over.
    NotSmall,
    NoMoves,
    TooDeep,
    /// The current line of play has exceeded the memory cap, counting its stack and the heap memory of its positions.
    OutOfStack,
    ScoreOutOfRange,
    Contradiction,
    OutOfMemory,
    TreeTooLarge,
    HasPoints,
    TooManyPositions,
    Cycle,
    BadIndex,
    /// A tabulation is inconsistent with the rules. The details are in `Query::fault`.
    BrokenHint,
    NotImpartial,
}
