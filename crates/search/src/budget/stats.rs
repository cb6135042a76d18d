//! Statistics and progress reports for a call to the solver.

use std::ops::AddAssign;
use std::time::Duration;

use crate::game::Bounds;

/// The work done by one call. The counts may change between versions, and between runs if there are several threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The number of positions visited. A position counts again each time it is visited.
    pub nodes: u64,
    /// The number of cut-offs: positions where one move was good enough that the remaining moves were skipped.
    pub cutoffs: u64,
    /// The number of visits that the transposition table answered without a search.
    pub table_hits: u64,
    /// The memory in use for stored results, mainly the transposition table, when the call ended.
    pub table_bytes: usize,
}

/// Adds up the counts of two calls, and keeps the larger `table_bytes`.
impl AddAssign for Stats {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.cutoffs += other.cutoffs;
        self.table_hits += other.table_hits;
        self.table_bytes = self.table_bytes.max(other.table_bytes);
    }
}

/// The progress of a running call, as passed to the [`on_progress`](crate::Builder::on_progress) callback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The number of positions visited so far. With several threads, this is an estimate.
    pub nodes: u64,
    /// The time since the call began.
    pub elapsed: Duration,
    /// Proven bounds on the value of the position that was asked about.
    pub range: Bounds,
    /// The number of root moves that the current pass has finished. A call may search the root in several passes, and
    /// the count restarts with each.
    pub moves_finished: usize,
    /// The most root moves that the current pass may have to try, or 0 if that is unknown.
    pub moves: usize,
}
