//! How to search, and what each case may spend.

use std::sync::Arc;

use search::{Algorithm, Budget};

use super::watch::Watcher;
use crate::journal::Journal;

#[derive(Clone)]
pub struct Settings {
    pub algorithm: Algorithm,
    /// The threads on one case.
    pub threads: usize,
    /// For the solver's and the game's tables together.
    pub memory: usize,
    /// For each case.
    pub budget: Budget,
    /// Whom to tell of progress.
    pub watcher: Option<Watcher>,
    /// What earlier runs have proved, and where this run's proofs go.
    pub journal: Option<Arc<Journal>>,
}

impl Settings {
    /// For the program's own use, on small cases.
    pub const PLAIN: Self = Self::within(Budget::unlimited());

    pub const fn within(budget: Budget) -> Self {
        Self {
            algorithm: Algorithm::Tuned,
            threads: 1,
            memory: 1 << 28,
            budget,
            watcher: None,
            journal: None,
        }
    }

    /// The memory for a game's own tables. Filling them counts no nodes and reads no clock, so they
    /// get only what can be filled in a small part of either limit. A run with a journal is one slice of a long solve, which
    /// may never end without them. So it gives them up to about half of its time, and takes no account of its nodes.
    pub(super) fn game_memory(&self) -> usize {
        const BYTES_PER_NODE: u128 = 2;
        /// So many bytes are filled in microseconds, and are always allowed.
        const LEAST_BYTES: u128 = 4096;
        let (nanoseconds_per_byte, nodes) = match self.journal {
            Some(_) => (10, None),
            None => (25, self.budget.nodes_left()),
        };
        let limits = [
            self.budget.time_left().map(|time| time.as_nanos() / nanoseconds_per_byte),
            nodes.map(|nodes| LEAST_BYTES.max(u128::from(nodes) * BYTES_PER_NODE)),
        ];
        limits.into_iter().flatten().fold(self.memory as u128, u128::min) as usize
    }
}
