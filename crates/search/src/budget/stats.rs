//! What a call has spent.

use std::ops::AddAssign;
use std::time::Duration;

use crate::game::Bounds;

/// The work of one call. The counts may change between versions and, with threads, between runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Positions visited, repeats included.
    pub nodes: u64,
    /// Positions where a move was good enough to leave others untried.
    pub cutoffs: u64,
    /// Positions that the table answered.
    pub table_hits: u64,
    /// The size of the table when the call ended.
    pub table_bytes: usize,
}

/// Adds up the counts of several calls, and keeps the size of the largest table.
impl AddAssign for Stats {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.cutoffs += other.cutoffs;
        self.table_hits += other.table_hits;
        self.table_bytes = self.table_bytes.max(other.table_bytes);
    }
}

/// A running call, as [`on_progress`](crate::Builder::on_progress) sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// About how many positions the call has visited.
    pub nodes: u64,
    /// How long the call has run.
    pub elapsed: Duration,
    /// A proven range for the value of the position that was asked about.
    pub range: Bounds,
    /// How many of those [`moves`](Self::moves) are finished. It starts again with each pass.
    pub moves_finished: usize,
    /// How many moves of that position the current pass of the search has to try, at most. 0 if it does not say.
    pub moves: usize,
}
