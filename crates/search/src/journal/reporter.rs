//! Tells the caller of each costly proof.

use std::sync::Arc;

use crate::game::{Bounds, Game, Score};

/// A proof counts as costly if it took at least `1 / PART_OF_SEARCH` of the nodes so far. So a short search reports
/// enough to be worth resuming, and a long search does not flood its journal.
const PART_OF_SEARCH: u64 = 8192;
const MIN_NODES: u64 = 128;
/// A proof of this many nodes is always reported, so a crash loses at most some dozens of times as many.
const ALWAYS_REPORTED_NODES: u64 = 1 << 13;

/// A costly proof, as [`on_proof`](crate::Solver::on_proof) reports it.
#[non_exhaustive]
pub struct Proof<'a, G: Game> {
    /// The position that it is about.
    pub position: &'a G::Position,
    /// Proven bounds on the position's value.
    pub bounds: Bounds,
    /// The number of nodes that the proof took.
    pub nodes: u64,
    /// The position where this search began, and the moves from there. A proof in a relaxed game has none.
    pub way: Option<(&'a G::Position, &'a [G::Move])>,
    /// Only when proof-number search is stopped: a question that it leaves open. The bounds then say nothing.
    pub open: Option<OpenQuestion>,
}

/// How far proof-number search has come with "is the value at least `target`?". The numbers only
/// guide a search, and prove nothing.
#[derive(Clone, Copy, Debug)]
pub struct OpenQuestion {
    /// The value that is asked for.
    pub target: Score,
    /// About how many positions have to be settled to answer yes.
    pub proof: u32,
    /// The same for no.
    pub disproof: u32,
}

type ProofListener<G> = dyn Fn(&G, Proof<'_, G>) + Send + Sync;

pub(crate) struct Reporter<G: Game> {
    pub listener: Arc<ProofListener<G>>,
    /// The nodes of the calls before this one.
    pub spent: u64,
}

impl<G: Game> Clone for Reporter<G> {
    fn clone(&self) -> Self {
        Self { listener: Arc::clone(&self.listener), ..*self }
    }
}

impl<G: Game> Reporter<G> {
    /// Is a proof that took `nodes` worth reporting? `spent` is the number of nodes that this call has used so far.
    #[inline]
    pub fn is_costly(&self, nodes: u64, spent: u64) -> bool {
        nodes >= ((self.spent + spent) / PART_OF_SEARCH).clamp(MIN_NODES, ALWAYS_REPORTED_NODES)
    }

    pub fn report(&self, game: &G, proof: Proof<'_, G>) {
        (self.listener)(game, proof);
    }
}
