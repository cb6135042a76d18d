//! Reports expensive proofs to the callback that was passed to `Solver::on_proof`. The callback typically saves them in
//! a journal, from which a later run can resume.

use std::sync::Arc;

use crate::game::{Bounds, Game, Score};

/// Sets the threshold for reporting a `Proof`: it must have taken at least `1 / PART_OF_SEARCH` of all the nodes
/// searched so far. The threshold rises as the search goes on. So a short search reports enough proofs to resume from,
/// and a long search does not flood its journal.
const PART_OF_SEARCH: u64 = 8192;
const MIN_NODES: u64 = 128;
/// A proof of at least this many nodes is always reported. So a crash loses only the smaller proofs that were found
/// along the current line of play. Together, those took at most a few dozen times this number of nodes.
const ALWAYS_REPORTED_NODES: u64 = 1 << 13;

/// An expensive proof, as passed to the [`on_proof`](crate::Solver::on_proof) callback.
#[non_exhaustive]
pub struct Proof<'a, G: Game> {
    /// The position whose value is bounded.
    pub position: &'a G::Position,
    /// Proven bounds on the position's value.
    pub bounds: Bounds,
    /// The number of nodes that the proof took.
    pub nodes: u64,
    /// The position where this search began, and the moves that lead from there to `position`. This is `None` if
    /// `position` belongs to a variant of the game that [`Game::relaxed`] created.
    pub way: Option<(&'a G::Position, &'a [G::Move])>,
    /// The progress of a proof-number search that was stopped before it had an answer for `position`. If this is
    /// `Some`, `bounds` carries no information.
    pub open: Option<OpenQuestion>,
}

/// The progress of proof-number search on the question "is the value at least `target`?".
///
/// The fields `proof` and `disproof` only guide a search. They prove nothing.
#[derive(Clone, Copy, Debug)]
pub struct OpenQuestion {
    /// The `target` in the question "is the value at least `target`?".
    pub target: Score,
    /// The proof number: an estimate of how many more positions must be solved to answer yes.
    pub proof: u32,
    /// The disproof number: an estimate of how many more positions must be solved to answer no.
    pub disproof: u32,
}

type ProofListener<G> = dyn Fn(&G, Proof<'_, G>) + Send + Sync;

pub(crate) struct Reporter<G: Game> {
    pub listener: Arc<ProofListener<G>>,
    /// The number of nodes searched since the callback was set. It excludes the current call to the solver.
    pub spent: u64,
}

impl<G: Game> Clone for Reporter<G> {
    fn clone(&self) -> Self {
        Self { listener: Arc::clone(&self.listener), ..*self }
    }
}

impl<G: Game> Reporter<G> {
    /// Returns whether a proof that took `nodes` is worth reporting. `spent` is the number of nodes that the current
    /// call to the solver has used so far.
    #[inline]
    pub fn is_costly(&self, nodes: u64, spent: u64) -> bool {
        nodes >= ((self.spent + spent) / PART_OF_SEARCH).clamp(MIN_NODES, ALWAYS_REPORTED_NODES)
    }

    pub fn report(&self, game: &G, proof: Proof<'_, G>) {
        (self.listener)(game, proof);
    }
}
