//! The `Algorithm` enum, with which a user chooses how the solver searches.

/// A search algorithm. All of them return the same values and the same best moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Plain minimax, which visits every line of play.
    Minimax,
    /// Alpha-beta, which skips the moves that cannot change the result.
    AlphaBeta,
    /// Minimax with a transposition table of exact values.
    Memo,
    /// Alpha-beta with a transposition table of upper and lower bounds.
    AlphaBetaMemo,
    /// Alpha-beta with null windows, a transposition table and the game's hints (the optional methods of
    /// [`Game`](crate::Game)). This algorithm can use several threads.
    #[default]
    Tuned,
    /// Depth-first proof-number search, with the same hints and transposition table as `Tuned`.
    ///
    /// Choose this to find a win that consists of forcing moves, which leave the opponent few replies. It is slower
    /// than `Tuned` when it has to show that none of a player's moves wins.
    ProofNumber,
}

impl Algorithm {
    /// Returns whether the algorithm uses the game's hints (the optional methods of `Game`). Only the algorithms that
    /// use hints can run on several threads or [report their proofs](crate::Solver::on_proof).
    #[inline]
    pub fn is_hinted(self) -> bool {
        matches!(self, Self::Tuned | Self::ProofNumber)
    }
}
