//! Proofs that leave one solver and enter another.

use std::sync::Arc;

use super::questions::Solver;
use crate::algorithms::filed;
use crate::error::{Error, Unproven};
use crate::game::{Bounds, Game, in_range};
use crate::journal::{OpenQuestion, Proof, Reporter};
use crate::transposition::{Entry, hash_of};

impl<G: Game> Solver<G> {
    /// From now on, tells `listener` of each costly proof. It takes the place of any earlier listener.
    ///
    /// Only [`Tuned`](crate::Algorithm::Tuned) and [`ProofNumber`](crate::Algorithm::ProofNumber) report, on
    /// whichever thread found the proof. The position may come from [`Game::relaxed`]. A search that is stopped
    /// also reports the moves that it had finished along its line. Which proofs count as costly may change between versions.
    pub fn on_proof(&mut self, listener: impl Fn(&G, Proof<'_, G>) + Send + Sync + 'static) {
        self.reporter = Some(Reporter { listener: Arc::new(listener), spent: 0 });
    }

    /// Lets proof-number search take up a question where an earlier one left it.
    pub fn accept_open(&mut self, position: &G::Position, open: OpenQuestion) {
        if self.game.outcome(position).is_none() {
            let (question, numbers) = filed(hash_of(&self.game.key(position)), open);
            // If memory is short, the search will meet that for itself.
            let _ = self.table.put_numbers(question, numbers);
        }
    }

    /// Takes it on trust that `bounds` hold the value of `position`, as an earlier search of so many `nodes` proved.
    ///
    /// False bounds make false answers. It is an [`Error::Contradiction`] only if the outcome, the game's
    /// `bounds` or the table says otherwise. A full table keeps the proofs of most nodes.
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
