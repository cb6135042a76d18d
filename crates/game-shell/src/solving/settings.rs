//! The search settings, including the limits for each case (input position).

use std::sync::Arc;

use search::{Algorithm, Budget};

use super::watch::Watcher;
use crate::journal::Journal;

#[derive(Clone)]
pub struct Settings {
    pub algorithm: Algorithm,
    /// The number of threads that search one case together.
    pub threads: usize,
    /// The memory cap in bytes, shared by the solver and the game's precomputed lookup tables.
    pub memory: usize,
    /// The time and node limits for each case.
    pub budget: Budget,
    /// A callback for progress reports.
    pub watcher: Option<Watcher>,
    /// The journal: a file that supplies proofs from earlier runs and records the proofs of this run.
    pub journal: Option<Arc<Journal>>,
}

impl Settings {
    /// Settings with one thread and no time or node limit. They suit small positions that the program solves for its
    /// own purposes, such as generating test data.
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

    /// Returns the number of bytes that the game may use for precomputed lookup tables.
    ///
    /// The code that fills those tables neither counts nodes nor checks the time, so it could overrun the user's
    /// limits. Capping the size keeps that work to a small fraction of the time or node limit.
    ///
    /// A run with a journal gets a higher cap. Such a run is one part of a long solve, which might never finish without
    /// the tables. Filling the tables may then take about half of the time limit, and the node limit does not restrict
    /// their size.
    pub(super) fn game_memory(&self) -> usize {
        const BYTES_PER_NODE: u128 = 2;
        /// The tables may always use this many bytes, even under a tiny node limit. Filling tables of this size takes
        /// only microseconds.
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
