//! One budget for all the calls that a question takes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use search::{Budget, Game, Solver, Stats};

/// What a session may spend.
#[derive(Clone, Copy, Debug)]
pub struct Limits<'a> {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub cancel: Option<&'a Arc<AtomicBool>>,
    /// The time since some fixed moment.
    pub clock: fn() -> Duration,
}

fn system_clock() -> Duration {
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    ORIGIN.elapsed()
}

impl Limits<'_> {
    pub const NONE: Self = Self { time: None, nodes: None, cancel: None, clock: system_clock };

    /// Will a search stop by itself?
    #[inline]
    pub fn are_set(&self) -> bool {
        self.time.is_some() || self.nodes.is_some()
    }

    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// Reads the clock, if there is a time limit.
    #[inline]
    pub fn now(&self) -> Duration {
        self.time.map_or(Duration::ZERO, |_| (self.clock)())
    }

    /// All of the limits, for one call.
    pub fn budget(&self) -> Budget {
        let budget = Budget::unlimited().clock(self.clock);
        let budget = self.cancel.cloned().into_iter().fold(budget, Budget::cancel_flag);
        self.nodes.into_iter().fold(self.time.into_iter().fold(budget, Budget::time), Budget::nodes)
    }
}

/// A solver at work on one question, which may take several calls.
pub struct Session<'s, 'a, G: Game> {
    solver: &'s mut Solver<G>,
    limits: Limits<'a>,
    started: Duration,
    /// The part of the limits that may be used so far.
    share: f64,
    pub spent: Stats,
}

impl<'s, 'a, G: Game> Session<'s, 'a, G> {
    /// The time counts from `started`. The solver already has the cancel flag of `limits`.
    #[inline]
    pub fn new(solver: &'s mut Solver<G>, limits: Limits<'a>, started: Duration) -> Self {
        Self { solver, limits, started, share: 1.0, spent: Stats::default() }
    }

    /// Makes one call with what is left.
    #[inline]
    pub fn ask<T>(&mut self, question: impl FnOnce(&mut Solver<G>) -> T) -> T {
        if self.limits.are_set() {
            self.solver.set_budget(self.left().budget());
        }
        let answer = question(self.solver);
        self.spent += self.solver.stats();
        answer
    }

    /// Makes a call that may turn out to be of no use. It gets at most `nodes`, and half of what is left.
    pub fn ask_briefly<T>(&mut self, nodes: u64, question: impl FnOnce(&mut Solver<G>) -> T) -> T {
        let left = self.left();
        let nodes = Some(left.nodes.map_or(nodes, |left| nodes.min(left / 2)));
        self.solver
            .set_budget(Limits { time: left.time.map(|time| time / 2), nodes, ..left }.budget());
        let answer = question(self.solver);
        self.spent += self.solver.stats();
        self.solver.set_budget(left.budget());
        answer
    }

    /// Makes one call for each item, with an even share of what is left.
    pub fn ask_each<I, T>(
        &mut self,
        items: &[I],
        mut question: impl FnMut(&mut Solver<G>, &I) -> T,
    ) -> Vec<T> {
        let (mut answers, mut left) = (Vec::new(), self.left());
        for (done, item) in items.iter().enumerate() {
            let calls = (items.len() - done) as u32;
            let (time, nodes) = (
                left.time.map(|time| time / calls),
                left.nodes.map(|nodes| nodes / u64::from(calls)),
            );
            // With no time left, no more goes on reading the clock.
            let is_late = left.time == Some(Duration::ZERO);
            let share = if is_late {
                Limits { time: None, nodes: Some(0), ..left }
            } else {
                Limits { time, nodes, ..left }
            };
            self.solver.set_budget(share.budget());
            answers.push(question(self.solver, item));
            self.spent += self.solver.stats();
            left = if is_late { left } else { self.left() };
        }
        self.solver.set_budget(left.budget());
        answers
    }

    pub fn game(&self) -> &G {
        self.solver.game()
    }

    /// Lets later calls run until this part of the limits is used.
    pub fn allow(&mut self, share: f64) {
        self.share = share;
    }

    pub fn left(&self) -> Limits<'a> {
        let time = self.limits.time.map(|limit| {
            let allowed = Duration::try_from_secs_f64(limit.as_secs_f64() * self.share);
            allowed.unwrap_or(limit).saturating_sub(self.limits.now().saturating_sub(self.started))
        });
        let nodes = self.limits.nodes.map(|limit| {
            let held_back = (limit as f64 * (1.0 - self.share)) as u64;
            limit.saturating_sub(held_back).saturating_sub(self.spent.nodes)
        });
        Limits { time, nodes, ..self.limits }
    }

    /// This reads no clock.
    #[inline]
    pub fn has_no_nodes(&self) -> bool {
        self.limits.nodes.is_some_and(|limit| self.spent.nodes >= limit)
    }

    pub fn is_spent(&self) -> bool {
        let left = self.left();
        left.time == Some(Duration::ZERO) || left.nodes == Some(0) || left.is_cancelled()
    }

    /// Is there too little left to be worth sharing out?
    pub fn is_nearly_spent(&self) -> bool {
        let (left, whole) = (self.left(), self.limits);
        left.time.zip(whole.time).is_some_and(|(left, whole)| left <= whole / 4)
            || left.nodes.zip(whole.nodes).is_some_and(|(left, whole)| left <= 1 + whole / 4)
            || whole.is_cancelled()
    }
}
