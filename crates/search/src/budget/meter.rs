//! Counts one thread's work during a call to the solver, and halts the thread's search when the budget runs out.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::limits::Budget;
use super::stack::Stack;
use super::stats::{Progress, Stats};
use crate::game::Bounds;
use crate::halt::Halt;

pub(crate) const DEFAULT_MEMORY: usize = 1 << 30;
const NODES_BETWEEN_CHECKS: u64 = 256;
const TIME_BETWEEN_REPORTS: Duration = Duration::from_millis(100);

/// The caller's progress callback.
pub(crate) type Watcher = dyn FnMut(&Progress) + Send;

/// One thread's counters and limits. A search calls [`visit`](Self::visit) at every node.
pub(crate) struct Meter<'a> {
    pub stats: Stats,
    pub stack: Stack,
    pub revisits: Revisits,
    /// The bounds on the root's value that are proven so far.
    pub range: Bounds,
    /// Progress reports count the finished moves of the position at this ply. It is normally 0, the root.
    pub watched_ply: usize,
    /// The number of moves finished at `watched_ply`, and the total number of moves there.
    root_moves: (usize, usize),
    pub budget: &'a Budget,
    allowed: Allowed,
    /// The depth limit. A longer line of play halts the search with `Halt::TooDeep`.
    pub max_depth: usize,
    /// The node and time limits currently in force. They may be temporarily lower than `allowed`, so that one part of
    /// the search does not use the whole budget.
    node_limit: u64,
    time_limit: Option<Duration>,
    /// The node count at which the next budget check is due.
    next_check: u64,
    /// The clock reading at the start of the call. This is `None` unless there is a time limit or a progress callback.
    /// The clock is read only when needed, because reading it takes longer than solving an easy position.
    started: Option<Duration>,
    watcher: Option<&'a mut Watcher>,
    last_report: Duration,
    share: Option<TeamShare>,
}

/// Counts how often a search repeats work.
///
/// A *revisit* is a search of a position that already has bounds in the transposition table, but bounds too weak for a
/// cut-off. Any other search of a position is a *first visit*.
#[derive(Clone, Copy)]
pub(crate) struct Revisits {
    pub first_visits: u64,
    pub revisits: u64,
    /// The search halts when `revisits - first_visits / 2` exceeds this limit, so that the solver can try minimax with
    /// a transposition table instead. In games where alpha-beta prunes well, the search never halts for this reason,
    /// because `revisits` stays below a fifth of `first_visits`.
    pub max_revisits: u64,
}

impl Revisits {
    pub const UNWATCHED: Self = Self { first_visits: 0, revisits: 0, max_revisits: u64::MAX };

    #[inline]
    pub fn note(&mut self, is_revisit: bool) {
        self.revisits += u64::from(is_revisit);
        self.first_visits += u64::from(!is_revisit);
    }
}

/// The time and nodes that the budget had left when the call began.
#[derive(Clone, Copy)]
struct Allowed {
    time: Option<Duration>,
    nodes: Option<u64>,
}

/// The meter of a helper thread. The alignment keeps two threads' meters from sharing a cache line.
#[repr(align(64))]
pub(crate) struct HelperMeter<'a>(pub Meter<'a>);

/// The extra state that a meter needs while several threads search together.
struct TeamShare {
    /// Set by the first thread that finishes, to stop the others.
    done: Arc<AtomicBool>,
    threads: u64,
    /// This meter's node count when the threads started.
    first_node: u64,
}

impl<'a> Meter<'a> {
    #[inline]
    pub fn new(budget: &'a Budget, max_depth: usize, watcher: Option<&'a mut Watcher>) -> Self {
        let started = (budget.time.is_some() || watcher.is_some()).then(|| budget.now());
        let time =
            budget.time.zip(started).map(|(time, now)| time.saturating_sub(budget.time_used(now)));
        Self::with(
            budget,
            Allowed { time, nodes: budget.nodes_left() },
            started,
            max_depth,
            watcher,
        )
    }

    #[inline]
    fn with(
        budget: &'a Budget,
        allowed: Allowed,
        started: Option<Duration>,
        max_depth: usize,
        watcher: Option<&'a mut Watcher>,
    ) -> Self {
        Self {
            stats: Stats::default(),
            stack: Stack::new(DEFAULT_MEMORY),
            revisits: Revisits::UNWATCHED,
            range: Bounds::ANY,
            watched_ply: 0,
            root_moves: (0, 0),
            budget,
            allowed,
            max_depth,
            node_limit: allowed.nodes.unwrap_or(u64::MAX),
            time_limit: allowed.time,
            next_check: 0,
            started,
            watcher,
            last_report: Duration::ZERO,
            share: None,
        }
    }

    /// Counts a visit to a position that is `ply` moves from the root.
    #[inline]
    pub fn visit(&mut self, ply: usize) -> Result<(), Halt> {
        if self.stats.nodes >= self.next_check {
            self.check()?;
        }
        if ply > self.max_depth {
            return Err(Halt::TooDeep);
        }
        self.stats.nodes += 1;
        Ok(())
    }

    /// Records progress in the position at `ply`: the search has completed `finished` moves out of `moves`. Only
    /// progress reports use these counts.
    #[inline]
    pub fn note_moves(&mut self, ply: usize, finished: usize, moves: usize) {
        if ply == self.watched_ply {
            self.root_moves = (finished, moves);
        }
    }

    /// Returns an error, which halts the search, if a limit has been reached. Otherwise reports progress and schedules
    /// the next check.
    #[inline(never)]
    pub fn check(&mut self) -> Result<(), Halt> {
        if self.stats.nodes >= self.node_limit
            || self.budget.is_cancelled()
            || self.share.as_ref().is_some_and(|share| share.done.load(Ordering::Relaxed))
        {
            return Err(Halt::Budget);
        }
        if self.revisits.revisits.saturating_sub(self.revisits.first_visits / 2)
            > self.revisits.max_revisits
        {
            return Err(Halt::TooManyRevisits);
        }
        if let Some(elapsed) = self.started.map(|started| self.budget.now().saturating_sub(started))
        {
            if self.time_limit.is_some_and(|limit| elapsed >= limit) {
                return Err(Halt::Budget);
            }
            self.report(elapsed);
        }
        let nodes = if self.budget.has_slow_nodes { 1 } else { NODES_BETWEEN_CHECKS };
        self.next_check = self.node_limit.min(self.stats.nodes + nodes);
        Ok(())
    }

    fn report(&mut self, elapsed: Duration) {
        let Some(watcher) = &mut self.watcher else { return };
        if elapsed < self.last_report + TIME_BETWEEN_REPORTS {
            return;
        }
        self.last_report = elapsed;
        // Estimate the other threads' nodes by assuming that each is as fast as this thread.
        let others = self
            .share
            .as_ref()
            .map_or(0, |share| (self.stats.nodes - share.first_node) * (share.threads - 1));
        let nodes = self.stats.nodes + others;
        let (moves_finished, moves) = self.root_moves;
        watcher(&Progress { nodes, elapsed, range: self.range, moves_finished, moves });
    }

    /// Runs `work`, and allows it at most `nodes` more nodes. If the current node limit allows fewer, that limit still
    /// applies.
    #[inline]
    pub fn with_node_budget<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let limit = self.lower_limit(nodes);
        let result = work(self);
        self.restore_limit(limit);
        result
    }

    /// Sets the current time and node limits to `eighths / 8` of the call's whole budget.
    pub fn allow(&mut self, eighths: u32) {
        self.time_limit = self.allowed.time.map(|time| time - time / 8 * (8 - eighths));
        self.node_limit =
            self.allowed.nodes.map_or(u64::MAX, |nodes| nodes - nodes / 8 * u64::from(8 - eighths));
        self.next_check = 0;
    }

    /// Adds several visited positions to the node count, without a budget check. The count stops at the node limit.
    #[inline]
    pub fn count(&mut self, nodes: usize) {
        self.stats.nodes = self.node_limit.min(self.stats.nodes + nodes as u64);
    }

    /// Lowers the node limit so that at most `nodes` more nodes can be visited. Returns the old limit, which the caller
    /// later passes to `restore_limit`.
    pub fn lower_limit(&mut self, nodes: u64) -> u64 {
        let limit = self.node_limit;
        self.node_limit = limit.min(self.stats.nodes.saturating_add(nodes));
        self.next_check = self.next_check.min(self.node_limit);
        limit
    }

    pub fn nodes_left(&self) -> u64 {
        self.node_limit.saturating_sub(self.stats.nodes)
    }

    pub fn restore_limit(&mut self, limit: u64) {
        self.node_limit = limit;
    }

    /// Creates meters for `threads - 1` helper threads. The remaining nodes are divided equally among the new meters
    /// and this one. Every meter halts its search once `done` is set.
    pub fn split(
        &mut self,
        threads: usize,
        done: &Arc<AtomicBool>,
    ) -> Result<Vec<HelperMeter<'a>>, Halt> {
        self.check()?;
        let threads = threads as u64;
        let nodes_each = (self.node_limit - self.stats.nodes) / threads;
        let share =
            |first_node: u64| Some(TeamShare { done: Arc::clone(done), threads, first_node });
        self.share = share(self.stats.nodes);
        self.node_limit -= nodes_each * (threads - 1);
        self.next_check = 0;
        let helper = |_| {
            let allowed = Allowed { time: self.time_limit, nodes: Some(nodes_each) };
            let meter = Self::with(self.budget, allowed, self.started, self.max_depth, None);
            HelperMeter(Self { share: share(0), stack: Stack::new(self.stack.cap), ..meter })
        };
        Ok((1..threads).map(helper).collect())
    }

    /// Undoes [`split`](Self::split): adds the helpers' counts to this meter, and takes back their node budgets.
    pub fn join(&mut self, helpers: Vec<HelperMeter<'a>>) {
        self.share = None;
        for HelperMeter(helper) in helpers {
            self.node_limit += helper.node_limit;
            self.stats += helper.stats;
        }
    }
}
