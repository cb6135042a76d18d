//! Chooses between the two move-ordering heuristics, called [`Guide`]s, by measuring both.
//!
//! A *trial* takes a position that the search has just solved in fairly few nodes, and solves it again with each guide.
//! Each guide gets an empty transposition table, so that neither benefits from the other's results.
//!
//! A *round* is a series of trials between the current guide and the other one, the *challenger*. The challenger's
//! *lead* starts at 1. Each trial multiplies the lead by the *work ratio*, `current_work / challenger_work`. The round
//! ends when the lead is clearly high (the challenger wins) or clearly low (the challenger loses).
//!
//! Work is measured by counting nodes and moves, not by reading a clock. This makes the choice of guide reproducible.

use super::learning::{Guide, Ranking, Trials};
use super::searcher::{Searcher, ThreadState};
use crate::game::{Game, Score};
use crate::halt::Halt;
use crate::transposition::{Main, MemoryShares, TranspositionTable};
use crate::tree::Listener;

/// The factor by which the total node count must grow between the end of one round and the start of the next.
const ROUND_GROWTH: u64 = 8;
/// Each trial's work ratio is divided by this number, so that the challenger's lead grows only if the challenger is
/// clearly faster than the current guide.
const HANDICAP: f32 = 1.25;
/// The lead at which the challenger wins the round, and replaces the current guide.
const CLEAR_LEAD: f32 = 8.0;
/// The lead below which the challenger loses the round.
const HOPELESS: f32 = 0.4;
/// The cap on one trial's work ratio. The cap is needed because a large ratio may come from a single lucky move.
const MAX_RATIO: f32 = 3.0;

impl<G: Game, R: Listener<G>> Searcher<'_, '_, G, R> {
    /// Runs a trial: solves `position` again with each of the two guides, and compares their work. `nodes` is the
    /// number of nodes that the normal search of `position` has just taken.
    ///
    /// If this trial makes the challenger (the guide that is not in use) win the round, switches to that guide and
    /// returns `Err(Halt::Reordered)`. That error is not a failure. It makes the search restart from the root, because
    /// the moves along the current line of play were ordered by the worse guide.
    #[cold]
    pub(super) fn run_trial(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
        nodes: u64,
    ) -> Result<(), Halt> {
        let first_node = self.meter.stats.nodes;
        let own = self.ranking.guide;
        let other = if own == Guide::Replies { Guide::Playouts } else { Guide::Replies };
        let own_work = self.work_with_guide(own, position, target, ply, 64 * nodes)?;
        let other_work = self.work_with_guide(other, position, target, ply, own_work)?;

        let Ranking { trials, guide, ordering_nodes, .. } = &mut *self.ranking;
        *ordering_nodes += self.meter.stats.nodes - first_node;
        trials.lead *= (own_work as f32 / other_work as f32).min(MAX_RATIO) / HANDICAP;
        trials.last = self.meter.stats.nodes;
        let has_won = trials.lead >= CLEAR_LEAD;
        if has_won || trials.lead < HOPELESS {
            *trials = Trials {
                round: self.meter.stats.nodes.saturating_mul(ROUND_GROWTH),
                lead: 1.0,
                ..*trials
            };
        }
        if has_won {
            *guide = other;
            return Err(Halt::Reordered);
        }
        Ok(())
    }

    /// Searches `position` with `guide`, and returns the work done: the nodes visited plus the moves ordered.
    ///
    /// `nodes` is the node budget. If the search does not finish within it, returns twice the work done so far, as an
    /// estimate of the whole.
    fn work_with_guide(
        &mut self,
        guide: Guide,
        position: &G::Position,
        target: Score,
        ply: usize,
        nodes: u64,
    ) -> Result<u64, Halt> {
        let mut thread_state = ThreadState::new(0, None);
        let mut table =
            TranspositionTable::new(MemoryShares::for_proofs(self.ranking.trials.bytes));
        thread_state.ranking = self.ranking.clone();
        thread_state.ranking.guide = guide;
        thread_state.ranking.trials = Trials::new(0);
        thread_state.ranking.ranked_moves = 0;
        thread_state.approaches.disable_plain_search();
        let game = self.game;
        let given = self.given;
        let player = self.player;
        let first_node = self.meter.stats.nodes;
        let result = self.meter.with_node_budget(nodes, |meter| {
            let mut listener = ();
            let mut searcher =
                thread_state.searcher(game, Main::Own(&mut table), given, meter, &mut listener);
            searcher.player = player;
            searcher.null_window(position, target, ply)
        });
        self.meter.check()?;
        let work = self.meter.stats.nodes - first_node + thread_state.ranking.ranked_moves;
        Ok(if result.is_ok() { work } else { 2 * work })
    }
}
