//! Statistics and progress reports for a call to the solver.

use std::ops::AddAssign;
use std::time::Duration;

use crate::game::Bounds;

/// The work done by one call to the solver. The counts may change between versions of this crate. If the solver uses
/// several threads, they may also change from run to run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The number of positions visited. A position counts again each time it is visited.
    pub nodes: u64,
    /// The number of cut-offs: positions where one move was good enough that the remaining moves were skipped.
    pub cutoffs: u64,
    /// The number of visits that the transposition table answered without a search.
    pub table_hits: u64,
    /// The size of the solver's stored results at the end of the call. These are mainly the transposition table.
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
    /// Proven bounds on the value of the position that was passed to the solver.
    pub range: Bounds,
    /// How many of the root position's moves the current pass has finished searching. A *pass* is one search of the
    /// root. A call may make several passes, and this count restarts at 0 with each pass.
    pub moves_finished: usize,
    /// The current pass searches at most this many of the root position's moves. A value of 0 means that the number is
    /// unknown.
    pub moves: usize,
}
