//! The internal error type, which unwinds a search that stops early.

/// The reason why a search stopped early.
///
/// A `Halt` is one byte, so that a recursive search function can return its `Result` in registers. The solver converts
/// a `Halt` to an [`Error`](crate::Error) before returning to the user. Most variants mean the same as the `Error`
/// variant with the same name.
///
/// Four variants are not failures. They ask the code that started the search to continue in another way, and they never
/// reach the user. These are `Crowded`, `TooManyRevisits`, `Reordered` and `NotSmall`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// A time or node limit was reached, or the search was cancelled.
    Budget,
    /// The transposition table that the threads share needs to grow. The threads stop, enlarge the table, and restart
    /// the search.
    Crowded,
    /// The solver is finding a value by a series of null-window searches, and those searches keep revisiting the same
    /// positions. The solver then tries memoised minimax.
    TooManyRevisits,
    /// The search has found a better move ordering, and restarts with it.
    Reordered,
    /// A subtree was expected to be small, so it was searched without a transposition table (see `algorithms::plain`).
    /// That search has used up its node budget, so the normal search takes over.
    NotSmall,
    NoMoves,
    TooDeep,
    /// The current line of play needs more memory than the cap allows. Both its stack frames and the heap memory of its
    /// positions count.
    OutOfStack,
    ScoreOutOfRange,
    Contradiction,
    OutOfMemory,
    TreeTooLarge,
    HasPoints,
    TooManyPositions,
    Cycle,
    BadIndex,
    /// The values computed by tabulation (solving every position) are inconsistent with the rules, so the game's key or
    /// one of its optional methods is wrong. The details are in `Query::fault`.
    BrokenHint,
    NotImpartial,
}
