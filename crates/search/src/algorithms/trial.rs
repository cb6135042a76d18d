//! Finds out which [`Guide`] suits the game, by solving a few small positions with each.
//!
//! The positions are ones that the search has just finished. Each guide gets an empty table, so neither profits from
//! the other's proofs. Only work is counted, never time, so a run repeats exactly.

use super::learning::{Guide, Ranking, Trials};
use super::searcher::{Searcher, ThreadState};
use crate::game::{Game, Score};
use crate::halt::Halt;
use crate::transposition::{Main, MemoryShares, TranspositionTable};
use crate::tree::Listener;

/// Each round of trials comes after this many times as many nodes as the last.
const BETWEEN_ROUNDS: u64 = 8;
/// The other guide is ahead by the product of the ratios of work, each less this handicap. A round ends when it has
/// a clear lead, and so takes over, or when it is too far behind to catch up.
const HANDICAP: f32 = 1.25;
const CLEAR_LEAD: f32 = 8.0;
const HOPELESS: f32 = 0.4;
/// A single position can show no more than this ratio, since one lucky move says little.
const MOST_RATIO: f32 = 3.0;

impl<G: Game, R: Listener<G>> Searcher<'_, '_, G, R> {
    /// Tries both guides on a position. If that changes the guide, the search has to start again from its root, whose
    /// moves were ranked by the worse one.
    #[cold]
    pub(super) fn hold_trial(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
        nodes: u64,
    ) -> Result<(), Halt> {
        let first_node = self.meter.stats.nodes;
        let own = self.ranking.guide;
        let other = if own == Guide::Replies { Guide::Playouts } else { Guide::Replies };
        let own_work = self.work_by(own, position, target, ply, 64 * nodes)?;
        let other_work = self.work_by(other, position, target, ply, own_work)?;

        let Ranking { trials, guide, nodes_aside, .. } = &mut *self.ranking;
        *nodes_aside += self.meter.stats.nodes - first_node;
        trials.lead *= (own_work as f32 / other_work as f32).min(MOST_RATIO) / HANDICAP;
        trials.last = self.meter.stats.nodes;
        let has_won = trials.lead >= CLEAR_LEAD;
        if has_won || trials.lead < HOPELESS {
            *trials = Trials {
                round: self.meter.stats.nodes.saturating_mul(BETWEEN_ROUNDS),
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

    /// The moves that a search with this guide plays. If it needs more than so many `nodes`, it counts as twice as slow.
    fn work_by(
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
        thread_state.ranking.trials = Trials::within(0);
        thread_state.ranking.ranked_moves = 0;
        thread_state.approaches.keep_to_the_table();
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
