//! `Budget`: the limits on the time, nodes and memory of a call to the solver.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use super::stats::Stats;

/// Limits on one call to the solver. Each call gets the whole budget afresh, unless [`pooled`](Self::pooled) has made
/// several calls share it.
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

/// The running totals of all the calls that share one budget (see `Budget::pooled`). Those calls run one after another,
/// so two threads never write the totals at the same time.
#[derive(Debug, Default)]
struct Pool {
    /// The time of the last call to `Budget::restart`, in nanoseconds on the budget's clock.
    started: AtomicU64,
    /// The four fields of [`Stats`], in declaration order.
    counts: [AtomicU64; 4],
}

impl Budget {
    /// Creates a budget with no limits.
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

    /// Limits the wall-clock time. The search reads the clock every few hundred nodes.
    pub const fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Limits the number of positions visited, summed over all threads.
    pub const fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Makes the search read the clock and the cancel flag at every node. Use this if the game's methods are very slow.
    pub const fn slow_nodes(mut self) -> Self {
        self.has_slow_nodes = true;
        self
    }

    /// Limits the memory used to store positions. The limit applies to building a winning strategy, verifying a
    /// strategy, and running [`check`](crate::check) on a game.
    ///
    /// The solver's transposition table has [a separate cap](crate::Builder::memory).
    pub const fn memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Stops the search when `flag` becomes true. The solver never resets the flag.
    pub fn cancel_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// Replaces the system clock with `now`, which returns the time since any fixed moment.
    ///
    /// This is for tests, and for targets that have no [`Instant`], such as a browser.
    pub const fn clock(mut self, now: fn() -> Duration) -> Self {
        self.clock = Some(now);
        self
    }

    /// Makes the limits apply to all later calls together, starting now.
    ///
    /// The returned budget is called *pooled*, because the calls add their work to a shared running total, the *pool*.
    /// Clones of a pooled budget use the same pool, even if they are given to other solvers. The budgets returned by
    /// [`first`](Self::first) and [`divided`](Self::divided) use that pool too.
    pub fn pooled(mut self) -> Self {
        self.pool = Some(Arc::default());
        self.restart();
        self
    }

    /// Resets the elapsed time and the work counts of a [`pooled`](Self::pooled) budget to zero. Does nothing if the
    /// budget is not pooled.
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

    /// Returns the total work of all the calls that have shared this [`pooled`](Self::pooled) budget. The counts are
    /// zero if the budget is not pooled.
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

    /// Adds `nodes` to the node count of a [`pooled`](Self::pooled) budget, to account for work that was done outside
    /// any solver.
    #[inline]
    pub fn charge_nodes(&self, nodes: u64) {
        self.charge(Stats { nodes, ..Stats::default() });
    }

    /// Returns whether there is a time limit or a node limit. Either one guarantees that a search stops.
    #[inline]
    pub fn is_limited(&self) -> bool {
        self.time.is_some() || self.nodes.is_some()
    }

    /// Returns the remaining time, or `None` if there is no time limit.
    #[inline]
    pub fn time_left(&self) -> Option<Duration> {
        self.time.map(|limit| limit.saturating_sub(self.time_used(self.now())))
    }

    /// Returns the remaining number of nodes, or `None` if there is no node limit.
    #[inline]
    pub fn nodes_left(&self) -> Option<u64> {
        self.nodes.map(|limit| limit.saturating_sub(self.spent().nodes))
    }

    /// Returns whether the cancel flag is set.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }

    /// Returns whether the time has run out or the cancel flag is set.
    pub fn is_late(&self) -> bool {
        self.is_cancelled() || self.time_left() == Some(Duration::ZERO)
    }

    /// Returns a budget whose time and node limits are the fraction `share` of this budget's.
    ///
    /// For example, suppose that `budget` is [`pooled`](Self::pooled). Then `budget.first(0.9)` runs out when a tenth
    /// of `budget` is still left.
    pub fn first(&self, share: f64) -> Self {
        let time = |limit: Duration| {
            Duration::try_from_secs_f64(limit.as_secs_f64() * share).unwrap_or(limit)
        };
        let nodes = |limit: u64| limit.saturating_sub((limit as f64 * (1.0 - share)) as u64);
        Self { time: self.time.map(time), nodes: self.nodes.map(nodes), ..self.clone() }
    }

    /// Returns a budget that allows `1 / parts` of the remaining time and nodes, but never more than `most_nodes`
    /// further nodes.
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

    /// Returns the time from the last `restart` of a pooled budget to the clock reading `now`. Returns zero if the
    /// budget is not pooled.
    pub(crate) fn time_used(&self, now: Duration) -> Duration {
        let Some(pool) = &self.pool else { return Duration::ZERO };
        now.saturating_sub(Duration::from_nanos(pool.started.load(Relaxed)))
    }
}
