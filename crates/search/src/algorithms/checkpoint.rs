//! Reports the progress of an interrupted search, so that a later search can resume from it.
//!
//! The callback of `Solver::on_proof` normally receives only bounds that were expensive to prove. But an interruption
//! leaves the positions on the current line of play partly searched. The search may have finished many of their moves,
//! without reporting them because each was cheap. This module reports the results of those moves too. Otherwise a
//! series of short runs would repeat the same work for ever.

use super::proof_number::question_hash;
use super::searcher::Searcher;
use super::visit::Visit;
use crate::game::{Bounds, Game, Score};
use crate::halt::Halt;
use crate::journal::OpenQuestion;
use crate::transposition::{Numbers, hash_of};
use crate::tree::Listener;

impl<G: Game, R: Listener<G>> Searcher<'_, '_, G, R> {
    /// If `halt` says that the budget ran out, reports the results for the moves of `position` that have already been
    /// searched.
    #[inline(always)]
    pub(super) fn report_stop(&mut self, position: &G::Position, halt: Halt, visit: Visit) {
        if halt == Halt::Budget {
            self.report_moves(
                position,
                visit.target,
                self.meter.stats.nodes - visit.first_node,
                visit.ply,
            );
        }
    }

    /// Reports what the transposition table holds for each move of `position`. `nodes` is the number of nodes that were
    /// spent on `position` before its search was interrupted.
    ///
    /// For each move:
    ///
    /// - If the stored bounds settle whether `value >= target`, this reports the bounds.
    /// - Otherwise, it reports the proof and disproof numbers, which record the progress of proof-number search. It
    ///   skips the move unless the proof number has risen above its initial value of 1.
    #[cold]
    pub(super) fn report_moves(
        &mut self,
        position: &G::Position,
        target: Score,
        nodes: u64,
        ply: usize,
    ) {
        if !self.is_worth_reporting(nodes) {
            return;
        }
        for mv in self.game.candidates(position) {
            let step = self.game.play(position, mv);
            let next = &step.position;
            if self.game.outcome(next).is_some() {
                continue;
            }
            let Ok(target) = step.target(target) else { continue };
            let key = self.game.key(next);
            let hash = hash_of(&key);
            let known = self.table.get(hash, &key);
            self.extend_line(mv, ply);
            if known.settles(target).is_some() {
                self.report(next, known, None, nodes, ply + 1);
            } else if let Some(Numbers { proof, disproof }) =
                self.table.numbers(question_hash(hash, target))
                && proof > 1
            {
                self.report(
                    next,
                    Bounds::ANY,
                    Some(OpenQuestion { target, proof, disproof }),
                    nodes,
                    ply + 1,
                );
            }
        }
    }
}
