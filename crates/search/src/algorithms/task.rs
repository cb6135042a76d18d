//! Runs one search by the algorithm that was chosen.

use super::algorithm::Algorithm;
use super::searcher::{ProvenMove, Searcher};
use super::turns::Turns;
use crate::game::{Game, Score};
use crate::halt::Halt;
use crate::tree::Listener;

/// One search: of what, and how.
pub(crate) struct Task<'a, P> {
    pub algorithm: Algorithm,
    pub position: &'a P,
    /// A hinted algorithm needs a null window, or a finished game.
    pub window: (Score, Score),
    /// The moves from the position that the caller asked about.
    pub ply: usize,
}

/// A search's result, and the best root move, which is of use even when there is no result.
pub(crate) type Found<M> = (Result<Score, Halt>, Option<ProvenMove<M>>);

impl<'a, G: Game, R: Listener<G>> Searcher<'a, '_, G, R> {
    pub fn run(
        mut self,
        task: &Task<'a, G::Position>,
        turns: &mut Option<Turns>,
    ) -> Found<G::Move> {
        let Task { algorithm, position, window: window @ (_, target), ply } = *task;
        self.start_line(position, ply);
        loop {
            // An extra turn on the way here makes this the wrong player, which costs only a little learning.
            self.player = ply % 2;
            let score = match (algorithm, &mut *turns) {
                (Algorithm::Minimax, _) => self.minimax(position, false, ply),
                (Algorithm::Memo, _) => self.minimax(position, true, ply),
                (Algorithm::AlphaBeta, _) => self.alpha_beta(position, window, false, ply),
                (Algorithm::AlphaBetaMemo, _) => self.alpha_beta(position, window, true, ply),
                // The next two leave visits unfinished, so they have no tree to record.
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
