//! What a call may spend, and what it has spent.

use std::ops::AddAssign;
use std::sync::Arc;
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::pool::Pool;
use crate::game::Bounds;

/// Limits on one call. Each call starts with the whole budget again.
///
/// ```
/// # use std::time::Duration;
/// let budget = search::Budget::unlimited().time(Duration::from_secs(2)).nodes(1_000_000);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Budget {
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    pub(crate) cancel: Option<Arc<AtomicBool>>,
    pub(crate) max_depth: Option<usize>,
    pub(crate) memory: Option<usize>,
    pub(super) clock: Option<fn() -> Duration>,
    pub(super) pool: Option<Arc<Pool>>,
}

impl Budget {
    /// No limits.
    pub const fn unlimited() -> Self {
        Self {
            time: None,
            nodes: None,
            cancel: None,
            max_depth: None,
            memory: None,
            clock: None,
            pool: None,
        }
    }

    /// Stops after this much wall time. The clock is read every few hundred nodes.
    pub const fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Visits at most this many positions, on all threads together.
    pub const fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Stops when `flag` is true. The solver never resets it.
    pub fn cancel_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// The longest line of play that is not taken for a cycle, in place of 1,000 or the solver's own
    /// [`max_depth`](crate::Builder::max_depth). This is how [`check`](crate::check) is given one.
    pub const fn max_depth(mut self, moves: usize) -> Self {
        self.max_depth = Some(moves);
        self
    }

    /// A cap on the positions that [`Strategy::verify`](crate::Strategy::verify) keeps. A solver has
    /// [a cap of its own](crate::Builder::memory).
    pub const fn memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Reads the time from `now`, which counts from any fixed moment, and not from the system.
    ///
    /// That is for tests, and for targets with no [`Instant`], such as a browser.
    pub const fn clock(mut self, now: fn() -> Duration) -> Self {
        self.clock = Some(now);
        self
    }

    pub(crate) fn now(&self) -> Duration {
        static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
        self.clock.map_or_else(|| ORIGIN.elapsed(), |now| now())
    }
}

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
