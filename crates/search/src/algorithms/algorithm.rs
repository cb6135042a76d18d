//! The algorithms by name.

/// How to search. Every algorithm gives the same values and the same moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Visits every line of play.
    Minimax,
    /// Leaves out the moves that cannot change the result.
    AlphaBeta,
    /// Minimax that remembers values.
    Memo,
    /// Alpha-beta that remembers bounds.
    AlphaBetaMemo,
    /// Null windows, remembered bounds, the game's hints, and threads if asked for.
    #[default]
    Tuned,
    /// Depth-first proof-number search, with the same hints and the same table.
    ///
    /// Pick it to find a win that lies along forcing moves. It is slower where all moves have to be refuted.
    ProofNumber,
}

impl Algorithm {
    /// Does it use the game's hints? Only such an algorithm can use several threads, or report its proofs.
    #[inline]
    pub fn is_hinted(self) -> bool {
        matches!(self, Self::Tuned | Self::ProofNumber)
    }
}
