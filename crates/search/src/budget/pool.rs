//! One budget for all the calls that a question takes, on one solver or on several.
//!
//! **All of this is internal:** it serves the other crates of the workspace, and may change in any release.
//!
//! A *pooled* budget counts its time from when the pool was started, and its nodes over every call that has drawn
//! on the pool. Its clones and its parts draw on the same pool, so whatever one of them spends, all have spent.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::Duration;

use super::limits::{Budget, Stats};

/// What the calls have spent so far. They come one after another, so no two write at once.
#[derive(Debug, Default)]
pub(crate) struct Pool {
    /// In nanoseconds, by the budget's clock.
    started: AtomicU64,
    nodes: AtomicU64,
    cutoffs: AtomicU64,
    table_hits: AtomicU64,
    table_bytes: AtomicUsize,
}

impl Pool {
    #[inline]
    fn set(&self, spent: Stats) {
        self.nodes.store(spent.nodes, Relaxed);
        self.cutoffs.store(spent.cutoffs, Relaxed);
        self.table_hits.store(spent.table_hits, Relaxed);
        self.table_bytes.store(spent.table_bytes, Relaxed);
    }
}

#[doc(hidden)]
impl Budget {
    /// The same limits, on a new pool that starts now.
    pub fn pooled(mut self) -> Self {
        self.pool = Some(Arc::default());
        self.restart();
        self
    }

    /// What is left of the time, and all of the nodes, on a new pool.
    pub fn apart(&self) -> Self {
        Self { time: self.time_left(), ..self.clone() }.pooled()
    }

    pub fn is_pooled(&self) -> bool {
        self.pool.is_some()
    }

    /// Forgets what the pool has spent, for the next question.
    #[inline]
    pub fn restart(&self) {
        let Some(pool) = &self.pool else { return };
        pool.set(Stats::default());
        if self.time.is_some() {
            pool.started.store(self.now().as_nanos() as u64, Relaxed);
        }
    }

    /// The work of all the calls that have drawn on the pool.
    #[inline]
    pub fn spent(&self) -> Stats {
        self.pool.as_ref().map_or_else(Stats::default, |pool| Stats {
            nodes: pool.nodes.load(Relaxed),
            cutoffs: pool.cutoffs.load(Relaxed),
            table_hits: pool.table_hits.load(Relaxed),
            table_bytes: pool.table_bytes.load(Relaxed),
        })
    }

    #[inline]
    pub(crate) fn charge(&self, mut work: Stats) {
        work += self.spent();
        self.pool.iter().for_each(|pool| pool.set(work));
    }

    /// Counts work that was done outside any solver.
    #[inline]
    pub fn charge_nodes(&self, nodes: u64) {
        self.charge(Stats { nodes, ..Stats::default() });
    }

    /// The time limit, however much of it is used.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time
    }

    pub fn node_limit(&self) -> Option<u64> {
        self.nodes
    }

    pub fn cancel(&self) -> Option<&AtomicBool> {
        self.cancel.as_deref()
    }

    /// Will a search stop by itself?
    #[inline]
    pub fn is_limited(&self) -> bool {
        self.time.is_some() || self.nodes.is_some()
    }

    /// How much time had been used at the moment `now`.
    pub(crate) fn time_used(&self, now: Duration) -> Duration {
        let since =
            |pool: &Pool| now.saturating_sub(Duration::from_nanos(pool.started.load(Relaxed)));
        self.pool.as_deref().map_or(Duration::ZERO, since)
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.time.map(|limit| limit.saturating_sub(self.time_used(self.now())))
    }

    #[inline]
    pub fn nodes_left(&self) -> Option<u64> {
        self.nodes.map(|limit| limit.saturating_sub(self.spent().nodes))
    }

    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel().is_some_and(|flag| flag.load(Relaxed))
    }

    pub fn is_spent(&self) -> bool {
        self.nodes_left() == Some(0)
            || self.is_cancelled()
            || self.time_left() == Some(Duration::ZERO)
    }

    /// The first part of the limits: with a `share` of 0.9, it runs out when a tenth of this budget is left.
    pub fn first(&self, share: f64) -> Self {
        let time = |limit: Duration| {
            Duration::try_from_secs_f64(limit.as_secs_f64() * share).unwrap_or(limit)
        };
        let nodes = |limit: u64| limit.saturating_sub((limit as f64 * (1.0 - share)) as u64);
        Self { time: self.time.map(time), nodes: self.nodes.map(nodes), ..self.clone() }
    }

    /// One of so many equal `parts` of what is left now.
    pub fn divided(&self, parts: u32) -> Self {
        let time = self.time.zip(self.time_left()).map(|(limit, left)| limit - left + left / parts);
        let nodes = self.nodes_left().map(|left| self.spent().nodes + left / u64::from(parts));
        Self { time, nodes, ..self.clone() }
    }

    /// What is left, but at most so many `nodes` more.
    pub fn at_most(self, nodes: u64) -> Self {
        let limit = self.spent().nodes.saturating_add(nodes).min(self.nodes.unwrap_or(u64::MAX));
        self.nodes(limit)
    }
}
