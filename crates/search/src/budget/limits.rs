//! What a call may spend.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use super::stats::Stats;

/// Limits on one call. Each call starts with the whole budget again, unless it is [`pooled`](Self::pooled).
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
    pub(crate) memory: Option<usize>,
    pub(crate) has_slow_nodes: bool,
    cancel: Option<Arc<AtomicBool>>,
    clock: Option<fn() -> Duration>,
    pool: Option<Arc<Pool>>,
}

/// What the calls on a pooled budget have spent. The calls run in sequence, so no two write at once.
#[derive(Debug, Default)]
struct Pool {
    /// When the pool was started, in nanoseconds by the budget's clock.
    started: AtomicU64,
    /// The fields of [`Stats`], in their order.
    counts: [AtomicU64; 4],
}

impl Budget {
    /// No limits.
    pub const fn unlimited() -> Self {
        Self {
            time: None,
            nodes: None,
            memory: None,
            has_slow_nodes: false,
            cancel: None,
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

    /// Reads the clock and the cancel flag at every node, for rules that are very slow.
    pub const fn slow_nodes(mut self) -> Self {
        self.has_slow_nodes = true;
        self
    }

    /// Caps the memory for the positions that a strategy, its verification or a check keeps. A solver's table has
    /// [a cap of its own](crate::Builder::memory).
    pub const fn memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Stops when `flag` is true. The solver never resets it.
    pub fn cancel_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// Reads the time from `now`, which counts from any fixed moment, and not from the system.
    ///
    /// This is for tests, and for targets with no [`Instant`], such as a browser.
    pub const fn clock(mut self, now: fn() -> Duration) -> Self {
        self.clock = Some(now);
        self
    }

    /// The same limits for all later calls together, counted from now. Clones and parts of the result draw on the same
    /// *pool*, on one solver or on several: whatever one of them spends, all have spent.
    pub fn pooled(mut self) -> Self {
        self.pool = Some(Arc::default());
        self.restart();
        self
    }

    /// Starts a pooled budget again, with nothing spent.
    #[inline]
    pub fn restart(&self) {
        let Some(pool) = &self.pool else { return };
        for count in &pool.counts {
            count.store(0, Relaxed);
        }
        if self.time.is_some() {
            pool.started.store(self.now().as_nanos() as u64, Relaxed);
        }
    }

    /// The work of all the calls that have drawn on the pool.
    #[inline]
    pub fn spent(&self) -> Stats {
        let Some(pool) = &self.pool else { return Stats::default() };
        let [nodes, cutoffs, table_hits, table_bytes] =
            pool.counts.each_ref().map(|count| count.load(Relaxed));
        Stats { nodes, cutoffs, table_hits, table_bytes: table_bytes as usize }
    }

    #[inline]
    pub(crate) fn charge(&self, mut work: Stats) {
        let Some(pool) = &self.pool else { return };
        work += self.spent();
        let counts = [work.nodes, work.cutoffs, work.table_hits, work.table_bytes as u64];
        for (count, new) in pool.counts.iter().zip(counts) {
            count.store(new, Relaxed);
        }
    }

    /// Charges the pool for work that was done outside any solver.
    #[inline]
    pub fn charge_nodes(&self, nodes: u64) {
        self.charge(Stats { nodes, ..Stats::default() });
    }

    /// Is there a limit on time or on nodes, so that a search will stop by itself?
    #[inline]
    pub fn is_limited(&self) -> bool {
        self.time.is_some() || self.nodes.is_some()
    }

    /// The time that is left, if there is a limit on it.
    #[inline]
    pub fn time_left(&self) -> Option<Duration> {
        self.time.map(|limit| limit.saturating_sub(self.time_used(self.now())))
    }

    /// The nodes that are left, if there is a limit on them.
    #[inline]
    pub fn nodes_left(&self) -> Option<u64> {
        self.nodes.map(|limit| limit.saturating_sub(self.spent().nodes))
    }

    /// Is the cancel flag set?
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }

    /// Is the time used up, or the cancel flag set?
    pub fn is_late(&self) -> bool {
        self.is_cancelled() || self.time_left() == Some(Duration::ZERO)
    }

    /// The first part of the limits: with a `share` of 0.9, it runs out when a tenth of this budget is left.
    pub fn first(&self, share: f64) -> Self {
        let time = |limit: Duration| {
            Duration::try_from_secs_f64(limit.as_secs_f64() * share).unwrap_or(limit)
        };
        let nodes = |limit: u64| limit.saturating_sub((limit as f64 * (1.0 - share)) as u64);
        Self { time: self.time.map(time), nodes: self.nodes.map(nodes), ..self.clone() }
    }

    /// Divides what is left now into equal `parts`, and returns one of them, capped at `most_nodes`.
    pub fn divided(&self, parts: u32, most_nodes: u64) -> Self {
        let time = self.time.zip(self.time_left()).map(|(limit, left)| limit - left + left / parts);
        let nodes =
            self.nodes_left().map_or(most_nodes, |left| most_nodes.min(left / u64::from(parts)));
        let nodes = (nodes < u64::MAX).then(|| self.spent().nodes.saturating_add(nodes));
        Self { time, nodes, ..self.clone() }
    }

    pub(crate) fn now(&self) -> Duration {
        static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
        self.clock.map_or_else(|| ORIGIN.elapsed(), |now| now())
    }

    /// How much time had been used at the moment `now`.
    pub(crate) fn time_used(&self, now: Duration) -> Duration {
        let Some(pool) = &self.pool else { return Duration::ZERO };
        now.saturating_sub(Duration::from_nanos(pool.started.load(Relaxed)))
    }
}
