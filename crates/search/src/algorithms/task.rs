//! Runs one search by the algorithm that was chosen.

use super::algorithm::Algorithm;
use super::searcher::{ProvenMove, Searcher};
use super::turns::Turns;
use crate::game::{Game, Score};
use crate::halt::Halt;
use crate::table::ProofStore;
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

impl<'a, G: Game, T: ProofStore<G::Key>, R: Listener<G>> Searcher<'a, '_, G, T, R> {
    #[inline]
    pub fn run(
        mut self,
        task: &Task<'a, G::Position>,
        turns: &mut Option<Turns>,
    ) -> Found<G::Move> {
        let Task { algorithm, position, window, ply } = *task;
        let score = match algorithm {
            Algorithm::Minimax | Algorithm::Memo => {
                self.minimax(position, algorithm == Algorithm::Memo, ply)
            }
            Algorithm::AlphaBeta => self.alpha_beta(position, window, false, ply),
            Algorithm::AlphaBetaMemo => self.alpha_beta(position, window, true, ply),
            Algorithm::Tuned | Algorithm::ProofNumber => return self.run_hinted(task, turns),
        };
        (score, self.root_best)
    }

    /// The part of [`run`](Self::run) that threads can share.
    #[inline]
    pub fn run_hinted(
        &mut self,
        task: &Task<'a, G::Position>,
        turns: &mut Option<Turns>,
    ) -> Found<G::Move> {
        let Task { algorithm, position, window: (_, target), ply } = *task;
        self.start_line(position, ply);
        let score = loop {
            // An extra turn on the way here makes this the wrong player, which costs only a little learning.
            self.player = ply % 2;
            let score = match turns {
                // A search that leaves visits unfinished has no tree.
                _ if R::RECORDS => self.null_window(position, target, ply),
                _ if algorithm == Algorithm::Memo => self.minimax(position, true, ply),
                _ if algorithm == Algorithm::ProofNumber => {
                    self.proof_number(position, target, ply)
                }
                Some(turns) => self.take_turns(turns, position, target, ply),
                None => self.null_window(position, target, ply),
            };
            if score != Err(Halt::Reordered) {
                break score;
            }
        };
        (score, self.root_best)
    }
}
