//! What a search tells its reporter when it is stopped, so that a later one can go on from there.
//!
//! Costly proofs are reported as they are found. But the moves that were finished along the current line may each have been
//! cheap, and without them a search in short slices would repeat the same work for ever.

use super::proof_number::question;
use super::searcher::Searcher;
use super::visit::Visit;
use crate::game::{Bounds, Game, Score};
use crate::halt::Halt;
use crate::journal::OpenQuestion;
use crate::transposition::{Numbers, hash_of};
use crate::tree::Listener;

impl<G: Game, R: Listener<G>> Searcher<'_, '_, G, R> {
    /// Reports what a visit of the tuned search had finished, if a limit has stopped it.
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

    /// Reports what the tables hold on each move of a position, whose search was stopped after so many `nodes`.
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
            let (next, None, Ok(target)) =
                (&step.position, self.game.outcome(&step.position), step.target(target))
            else {
                continue;
            };
            let key = self.game.key(next);
            let hash = hash_of(&key);
            let known = self.table.get(hash_of(&key), &key);
            self.extend_line(mv, ply);
            if known.settles(target).is_some() {
                self.report(next, known, None, nodes, ply + 1);
            } else if let Some(Numbers { proof, disproof }) =
                self.table.numbers(question(hash, target))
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
