//! Exports proofs (proven bounds on the values of positions) from one solver and imports them into another, so that a
//! search can be resumed.

use std::sync::Arc;

use super::questions::Solver;
use crate::algorithms::numbers_entry;
use crate::error::{Error, Unproven};
use crate::game::{Bounds, Game, in_range};
use crate::journal::{OpenQuestion, Proof, Reporter};
use crate::transposition::{Entry, hash_of};

impl<G: Game> Solver<G> {
    /// Sets a callback that receives each expensive proof, and replaces any earlier callback. A proof gives bounds on a
    /// position's value, and is expensive if it took many nodes.
    ///
    /// Only [`Tuned`](crate::Algorithm::Tuned) and [`ProofNumber`](crate::Algorithm::ProofNumber) report proofs.
    /// `listener` runs on whichever thread found the proof. The reported position may be one that [`Game::relaxed`]
    /// returned.
    ///
    /// A search that runs out of budget also reports cheap proofs. When it stops, each position on its line of play
    /// may have some fully searched moves. The search reports the results of those moves.
    ///
    /// The threshold for an expensive proof may change between versions of this crate.
    pub fn on_proof(&mut self, listener: impl Fn(&G, Proof<'_, G>) + Send + Sync + 'static) {
        self.reporter = Some(Reporter { listener: Arc::new(listener), spent: 0 });
    }

    /// Imports the progress that an earlier proof-number search reported in [`Proof::open`], so that this solver
    /// resumes from it.
    pub fn accept_open(&mut self, position: &G::Position, open: OpenQuestion) {
        if self.game.outcome(position).is_none() {
            let (question, numbers) = numbers_entry(hash_of(&self.game.key(position)), open);
            // Ignore a failed allocation. Proof and disproof numbers only speed up a search, and if memory is still
            // short, the next search will report that itself.
            let _ = self.table.put_numbers(question, numbers);
        }
    }

    /// Imports a proof that the value of `position` is within `bounds`. `nodes` is the number of nodes that the proof
    /// took.
    ///
    /// The bounds are trusted, so wrong bounds lead to wrong answers. This returns [`Error::Contradiction`] only if
    /// they conflict with the position's outcome, [`Game::bounds`] or the transposition table.
    ///
    /// `nodes` matters when the transposition table is full, because the table then keeps the proofs that took the most
    /// nodes.
    pub fn accept(
        &mut self,
        position: &G::Position,
        bounds: Bounds,
        nodes: u64,
    ) -> Result<(), Error<G::Move>> {
        let mut accept = || {
            bounds
                .lower()
                .into_iter()
                .chain(bounds.upper())
                .try_for_each(|end| in_range(end).map(drop))?;
            if let Some(outcome) = self.game.outcome(position) {
                return bounds.intersect(Bounds::exact(outcome)).consistent().map(drop);
            }
            bounds.intersect(self.game.bounds(position)).consistent()?;
            self.table.put(Entry::new(self.game.key(position), bounds, nodes))
        };
        accept().map_err(|halt| halt.into_error(|| Unproven::NOTHING))
    }
}
