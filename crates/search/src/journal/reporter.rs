//! Tells the caller of each costly proof.

use std::any::Any;
use std::sync::Arc;

use crate::game::{Bounds, Game, Score};

/// A proof counts as costly if it took at least this fraction of the search so far. So a short search reports
/// enough to be worth resuming, and a long search does not flood its journal.
const PART_OF_SEARCH: u64 = 8192;
const LEAST_NODES: u64 = 128;
/// A proof of this many nodes is always reported, so a crash loses at most some dozens of times as many.
const MOST_NODES: u64 = 1 << 13;

/// **Internal.** A costly proof, with the way by which the search came to it.
#[doc(hidden)]
pub struct Proof<'a, G: Game> {
    pub position: &'a G::Position,
    pub bounds: Bounds,
    pub nodes: u64,
    /// The position where this search began, and the moves from there. A proof in a relaxed game has none.
    pub way: Option<(&'a G::Position, &'a [G::Move])>,
    /// If this is given, nothing is proved, and the bounds are open.
    pub open: Option<OpenQuestion>,
}

/// **Internal.** How far proof-number search has come with "is the value at least `target`?". It only steers a search.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct OpenQuestion {
    pub target: Score,
    pub proof: u32,
    pub disproof: u32,
}

/// Holds the caller's listener with its type erased. As a `dyn Fn(&G, …)` it would make a borrowed game have to
/// outlive its solver, and existing programs drop the game first.
pub(crate) struct Reporter<G: Game> {
    listener: Arc<dyn Any + Send + Sync>,
    call: fn(&dyn Any, &G, Proof<'_, G>),
    /// The nodes of the calls before this one.
    pub spent: u64,
}

impl<G: Game> Clone for Reporter<G> {
    fn clone(&self) -> Self {
        Self { listener: Arc::clone(&self.listener), ..*self }
    }
}

impl<G: Game> Reporter<G> {
    pub fn new<F: Fn(&G, Proof<'_, G>) + Send + Sync + 'static>(listener: F) -> Self {
        Self {
            listener: Arc::new(listener),
            call: |listener, game, proof| {
                listener.downcast_ref::<F>().inspect(|hear| hear(game, proof));
            },
            spent: 0,
        }
    }

    /// Is a proof of so many `nodes` worth reporting, now that this call has `spent` so many?
    #[inline]
    pub fn is_costly(&self, nodes: u64, spent: u64) -> bool {
        nodes >= ((self.spent + spent) / PART_OF_SEARCH).clamp(LEAST_NODES, MOST_NODES)
    }

    pub fn report(&self, game: &G, proof: Proof<'_, G>) {
        (self.call)(&*self.listener, game, proof);
    }
}
