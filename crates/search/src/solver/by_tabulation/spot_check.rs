//! Checks a table entry before it is used for a position that it was not computed for.
//!
//! A table of every index is verified for the positions that `Game::position_at` returns, and for all that can follow
//! them. A caller may later ask about another position that has one of those indices. That is fine for a mirror image.
//! But if the index leaves out a part of the position, such as a castling right, the entry may be wrong for it.
//!
//! So the solver verifies such a position, and those that follow it, before it answers. In a large game that could take
//! as long as making the table, so the work is limited.

use crate::budget::{Budget, Meter};
use crate::game::Game;
use crate::halt::Halt;
use crate::solver::query::Query;
use crate::tabulation::{matches_representative, representative};

/// The node budget that all the spot checks of one solver share.
const SHARED_NODES: u64 = 1 << 18;
/// The node budget of each further spot check, once `SHARED_NODES` is used up.
const MIN_NODES: u64 = 64;

impl<G: Game, R> Query<'_, G, R> {
    /// Fails with `Halt::BrokenHint` if the table's entry for the unfinished `position` is found not to fit the rules.
    #[inline]
    pub(super) fn spot_check(&mut self, position: &G::Position) -> Result<(), Halt> {
        let game = self.game;
        if representative(game, position).is_none() || matches_representative(game, position) {
            return Ok(());
        }
        let table = self.tabulations.containing(game, position);
        let Some(table) = table.filter(|table| table.is_by_index()) else { return Ok(()) };

        let nodes = SHARED_NODES.saturating_sub(self.tabulations.spot_check_nodes).max(MIN_NODES);
        let budget = Budget::unlimited().nodes(nodes);
        let mut meter = Meter::new(&budget, 0, None);
        let starts = &mut [position.clone()].into_iter();
        // Verification counts the table's own bytes against its limit, so add them to the memory that is free.
        let max_bytes = self.free_bytes().saturating_add(table.bytes());
        let verdict = table.verify_non_representatives(game, starts, max_bytes, &mut meter);
        self.tabulations.spot_check_nodes += meter.stats.nodes;
        match verdict {
            // A check that runs out of nodes or memory has found nothing, so it counts as a pass.
            Ok(None) | Err(Halt::Budget | Halt::TooManyPositions) => Ok(()),
            Ok(Some(misfit)) => Err(self.tabulator().report_misfit(misfit)),
            Err(halt) => Err(halt),
        }
    }
}
