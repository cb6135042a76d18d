//! Tells the caller of each costly proof.

use std::any::Any;
use std::sync::Arc;

use crate::game::{Bounds, Game};

/// A proof is costly if it is this part of the search so far, or more. So a short search reports enough to be
/// worth resuming, and a long one little.
const PART_OF_SEARCH: u64 = 2048;
const LEAST_NODES: u64 = 256;
/// What a crash loses is the cheaper proofs beside the current line of play: some dozens of times this.
const MOST_NODES: u64 = 1 << 15;

/// The listener is kept apart from its signature. A `dyn Fn(&G, …)` would make a borrowed game outlive
/// every solver, and callers rely on its not having to.
pub(crate) struct Reporter<G: Game> {
    listener: Arc<dyn Any + Send + Sync>,
    call: fn(&dyn Any, &G, &G::Position, Bounds, u64),
    /// The nodes of the calls before this one.
    pub spent: u64,
}

impl<G: Game> Clone for Reporter<G> {
    fn clone(&self) -> Self {
        Self { listener: Arc::clone(&self.listener), ..*self }
    }
}

impl<G: Game> Reporter<G> {
    pub fn new<F: Fn(&G, &G::Position, Bounds, u64) + Send + Sync + 'static>(listener: F) -> Self {
        Self {
            listener: Arc::new(listener),
            call: |listener, game, position, bounds, nodes| {
                listener.downcast_ref::<F>().inspect(|hear| hear(game, position, bounds, nodes));
            },
            spent: 0,
        }
    }

    /// Reports a proof of so many `nodes`, if that is costly now that this call has `spent` so many.
    #[inline]
    pub fn offer(&self, game: &G, position: &G::Position, bounds: Bounds, nodes: u64, spent: u64) {
        if nodes >= ((self.spent + spent) / PART_OF_SEARCH).clamp(LEAST_NODES, MOST_NODES) {
            (self.call)(&*self.listener, game, position, bounds, nodes);
        }
    }
}
