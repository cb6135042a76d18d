//! Runs one search with the chosen algorithm.

use super::algorithm::Algorithm;
use super::searcher::{ProvenMove, Searcher};
use super::turns::Turns;
use crate::game::{Game, Score};
use crate::halt::Halt;
use crate::tree::Listener;

/// The parameters of one search.
pub(crate) struct Task<'a, P> {
    pub algorithm: Algorithm,
    pub position: &'a P,
    /// The window `(alpha, beta)`. For `Tuned` and `ProofNumber`, this must be a null window unless the game is over.
    pub window: (Score, Score),
    /// The number of moves from the root, which is the position that was passed to the solver, to `position`.
    pub ply: usize,
}

/// A search's result, and the best move that the search has proven at the root. The move can be useful even if the
/// search was interrupted.
pub(crate) type Found<M> = (Result<Score, Halt>, Option<ProvenMove<M>>);

impl<'a, G: Game, R: Listener<G>> Searcher<'a, '_, G, R> {
    /// Runs `task`, and restarts it whenever the search switches to a better move ordering.
    ///
    /// If `turns` is `Some`, the default search (`Algorithm::Tuned`) alternates with other searches of the same
    /// position, until one of them finishes. See [`Turns`].
    pub fn run(
        mut self,
        task: &Task<'a, G::Position>,
        turns: &mut Option<Turns>,
    ) -> Found<G::Move> {
        let Task { algorithm, position, window: window @ (_, target), ply } = *task;
        self.start_line(position, ply);
        loop {
            // `ply % 2` gives the wrong player if someone had an extra turn between the root and `position`. That
            // mistake is harmless, because `player` is used only for move ordering, which becomes a little worse.
            self.player = ply % 2;
            let score = match (algorithm, &mut *turns) {
                (Algorithm::Minimax, _) => self.minimax(position, false, ply),
                (Algorithm::Memo, _) => self.minimax(position, true, ply),
                (Algorithm::AlphaBeta, _) => self.alpha_beta(position, window, false, ply),
                (Algorithm::AlphaBetaMemo, _) => self.alpha_beta(position, window, true, ply),
                // `R::RECORDS` is true if the game tree is being recorded. Proof-number search and `take_turns` leave
                // nodes unfinished, which a recorded tree cannot show. So `null_window` replaces them when recording.
                (Algorithm::ProofNumber, _) if !R::RECORDS => {
                    self.proof_number(position, target, ply)
                }
                (_, Some(turns)) if !R::RECORDS => self.take_turns(turns, position, target, ply),
                _ => self.null_window(position, target, ply),
            };
            if score != Err(Halt::Reordered) {
                return (score, self.root_best);
            }
        }
    }
}
