//! The algorithms by name.

use super::searcher::{ProvenMove, Searcher};
use crate::game::{Game, Score};
use crate::halt::Halt;
use crate::table::{NumberTable, ProofStore};
use crate::tree::Listener;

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
    /// Depth-first proof-number search, with the same hints and the same table, on one thread.
    ///
    /// Pick it to find a win that lies along forcing moves. It is slower where all moves have to be refuted.
    ProofNumber,
}

impl Algorithm {
    /// Does it use the hints, and answer only "at least this much?"
    #[inline]
    pub(crate) fn is_hinted(self) -> bool {
        matches!(self, Self::Tuned | Self::ProofNumber)
    }
}

impl<G: Game, T: ProofStore<G::Key>, R: Listener<G>> Searcher<'_, '_, G, T, R> {
    /// The result, and the best root move, which is of use even when there is no result.
    #[inline]
    pub fn run(
        mut self,
        algorithm: Algorithm,
        open: &mut NumberTable,
        position: &G::Position,
        window: (Score, Score),
        ply: usize,
    ) -> (Result<Score, Halt>, Option<ProvenMove<G::Move>>) {
        let score = match algorithm {
            Algorithm::Minimax => self.minimax::<false>(position, ply),
            Algorithm::Memo => self.minimax::<true>(position, ply),
            Algorithm::AlphaBeta => self.alpha_beta::<false>(position, window, ply),
            Algorithm::AlphaBetaMemo => self.alpha_beta::<true>(position, window, ply),
            Algorithm::Tuned => self.null_window(position, window.1, ply),
            Algorithm::ProofNumber => self.proof_number(open, position, window.1, ply),
        };
        (score, self.root_best)
    }
}
