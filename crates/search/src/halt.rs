//! Why a search stops early, while that is on its way up the recursion.

/// One byte, so that results stay in registers. It becomes an [`Error`](crate::Error) at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Budget,
    /// The shared table has to grow. The team does that and starts again, so no caller sees this.
    Crowded,
    /// The tests for a value keep going over the same positions. The query changes its way, so no caller sees this.
    TooManyRevisits,
    /// The search has found a better move order, and starts again with it. No caller sees this either.
    Reordered,
    /// A plain search has used its few nodes. The tuned search takes over, so no caller sees this.
    NotSmall,
    NoMoves,
    TooDeep,
    /// The current line has reached the memory cap, with its stack and what its positions own.
    OutOfStack,
    ScoreOutOfRange,
    Contradiction,
    OutOfMemory,
    TreeTooLarge,
    HasPoints,
    TooManyPositions,
    Cycle,
    BadIndex,
    /// A tabulation does not fit the rules. The query holds the fault.
    BrokenHint,
    NotImpartial,
}
