//! Reports expensive proofs to the caller's callback, which typically saves them in a journal.

use std::sync::Arc;

use crate::game::{Bounds, Game, Score};

/// A proof (the bounds that a search proved for one position) is reported if it took at least `1 / PART_OF_SEARCH` of
/// the nodes so far. So a short search reports enough to be worth resuming, and a long one does not flood its journal.
const PART_OF_SEARCH: u64 = 8192;
const MIN_NODES: u64 = 128;
/// A proof of at least this many nodes is always reported. A crash loses only the smaller proofs along the current line
/// of play, which add up to a few dozen times this number at most.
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
    /// The position where this search began, and the moves that lead from there to `position`. This is `None` for a
    /// proof in a [relaxed](Game::relaxed) variant of the game.
    pub way: Option<(&'a G::Position, &'a [G::Move])>,
    /// The progress on an unanswered question about `position`, which proof-number search reports when it is stopped.
    /// If this is `Some`, then `bounds` carries no information.
    pub open: Option<OpenQuestion>,
}

/// The progress of proof-number search on the question "is the value at least `target`?".
///
/// The two numbers only guide a search. They prove nothing.
#[derive(Clone, Copy, Debug)]
pub struct OpenQuestion {
    /// The value that the question asks about.
    pub target: Score,
    /// The proof number: an estimate of how many more positions must be solved to answer yes.
    pub proof: u32,
    /// The disproof number: an estimate of how many more positions must be solved to answer no.
    pub disproof: u32,
}

type ProofListener<G> = dyn Fn(&G, Proof<'_, G>) + Send + Sync;

pub(crate) struct Reporter<G: Game> {
    pub listener: Arc<ProofListener<G>>,
    /// The total number of nodes that the solver's earlier calls have used since the callback was set.
    pub spent: u64,
}

impl<G: Game> Clone for Reporter<G> {
    fn clone(&self) -> Self {
        Self { listener: Arc::clone(&self.listener), ..*self }
    }
}

impl<G: Game> Reporter<G> {
    /// Returns whether a proof that took `nodes` is worth reporting. `spent` is this call's node count so far.
    #[inline]
    pub fn is_costly(&self, nodes: u64, spent: u64) -> bool {
        nodes >= ((self.spent + spent) / PART_OF_SEARCH).clamp(MIN_NODES, ALWAYS_REPORTED_NODES)
    }

    pub fn report(&self, game: &G, proof: Proof<'_, G>) {
        (self.listener)(game, proof);
    }
}
