//! Solvers set up as the options say, with one budget for all the calls that a case takes.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use indicatif::HumanCount;
use search::{Algorithm, Budget, Game, Progress, Solver};

use crate::{Allowance, Move, Position, Problem, interrupt, progress};

/// A larger tree is of no use as a drawing.
pub(crate) const MAX_TREE_NODES: usize = 2000;

/// The result of a search.
pub type Searched<T> = Result<T, search::Error<Move>>;

/// How to search, and what each case may spend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub algorithm: Algorithm,
    pub threads: usize,
    pub memory: usize,
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    /// The time since some fixed moment.
    pub clock: fn() -> Duration,
}

fn system_clock() -> Duration {
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    ORIGIN.elapsed()
}

impl Settings {
    /// For the program's own use, on small cases.
    pub const PLAIN: Self = Self {
        algorithm: Algorithm::Tuned,
        threads: 1,
        memory: 1 << 28,
        time: None,
        nodes: None,
        clock: system_clock,
    };

    pub fn is_limited(&self) -> bool {
        self.time.is_some() || self.nodes.is_some()
    }

    /// The memory for a game's own tables. Filling them counts no nodes and reads no clock, so they
    /// get only what can be filled in a small part of either limit.
    fn game_memory(&self) -> usize {
        const NANOSECONDS_PER_BYTE: u128 = 25;
        const BYTES_PER_NODE: u128 = 2;
        /// Filled in microseconds.
        const TRIFLE: u128 = 4096;
        let limits = [
            self.time.map(|time| time.as_nanos() / NANOSECONDS_PER_BYTE),
            self.nodes.map(|nodes| TRIFLE.max(u128::from(nodes) * BYTES_PER_NODE)),
        ];
        limits.into_iter().flatten().fold(self.memory as u128, u128::min) as usize
    }
}

/// The sum of some calls' statistics.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    pub nodes: u64,
    pub cutoffs: u64,
    pub table_hits: u64,
    /// The largest table.
    pub table_bytes: usize,
}

impl Work {
    #[inline]
    pub fn add_call(
        &mut self,
        search::Stats { nodes, cutoffs, table_hits, table_bytes, .. }: search::Stats,
    ) {
        self.add(Self { nodes, cutoffs, table_hits, table_bytes });
    }

    #[inline]
    pub fn add(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.cutoffs += other.cutoffs;
        self.table_hits += other.table_hits;
        self.table_bytes = self.table_bytes.max(other.table_bytes);
    }
}

/// A solver at work on one case.
pub struct Session<G: Game> {
    solver: Solver<G>,
    settings: Settings,
    /// When the case began, if there is a time limit.
    started: Option<Duration>,
    /// The part of the limits that may be used so far.
    share: f64,
    pub(crate) work: Work,
}

impl<G: Game<Move = Move>> Session<G> {
    /// Makes one call with what is left of the case's budget.
    #[inline]
    pub fn ask<T>(&mut self, question: impl FnOnce(&mut Solver<G>) -> T) -> T {
        if self.settings.is_limited() {
            self.solver.set_budget(self.budget_left());
        }
        let answer = question(&mut self.solver);
        self.work.add_call(self.solver.stats());
        answer
    }

    /// Makes a call that may turn out to be of no use. It gets at most `nodes`, and half of what is left.
    pub fn ask_briefly<T>(&mut self, nodes: u64, question: impl FnOnce(&mut Solver<G>) -> T) -> T {
        let (time, nodes_left) = self.left();
        let nodes = nodes_left.map_or(nodes, |left| nodes.min(left / 2));
        self.solver.set_budget(self.budget(time.map(|time| time / 2), Some(nodes)));
        let answer = question(&mut self.solver);
        self.work.add_call(self.solver.stats());
        self.solver.set_budget(self.budget_left());
        answer
    }

    /// Is there too little left to be worth sharing out?
    pub fn is_nearly_spent(&self) -> bool {
        let (time, nodes) = self.left();
        let is_late = time.zip(self.settings.time).is_some_and(|(left, limit)| left <= limit / 4);
        let is_short =
            nodes.zip(self.settings.nodes).is_some_and(|(left, limit)| left <= 1 + limit / 4);
        is_late || is_short || interrupt::requested()
    }

    /// Does the search use the game's hints?
    pub fn is_tuned(&self) -> bool {
        self.settings.algorithm == Algorithm::Tuned
    }

    /// The rules.
    pub fn game(&self) -> &G {
        self.solver.game()
    }

    /// Lets later calls run until this part of the limits is used.
    pub(crate) fn allow(&mut self, share: f64) {
        self.share = share;
    }

    /// The time and the nodes that are left.
    fn left(&self) -> (Option<Duration>, Option<u64>) {
        let time = self.settings.time.zip(self.started).map(|(limit, started)| {
            let allowed = Duration::try_from_secs_f64(limit.as_secs_f64() * self.share);
            allowed.unwrap_or(limit).saturating_sub((self.settings.clock)().saturating_sub(started))
        });
        let nodes = self.settings.nodes.map(|limit| {
            limit
                .saturating_sub((limit as f64 * (1.0 - self.share)) as u64)
                .saturating_sub(self.work.nodes)
        });
        (time, nodes)
    }

    fn budget(&self, time: Option<Duration>, nodes: Option<u64>) -> Budget {
        let budget = Budget::unlimited().cancel_flag(interrupt::flag()).clock(self.settings.clock);
        let budget = time.into_iter().fold(budget, Budget::time);
        nodes.into_iter().fold(budget, Budget::nodes)
    }

    fn budget_left(&self) -> Budget {
        self.budget_after(0)
    }

    /// What is left once another solver has `spent` so many nodes on the case.
    pub(crate) fn budget_after(&self, spent: u64) -> Budget {
        let (time, nodes) = self.left();
        self.budget(time, nodes.map(|nodes| nodes.saturating_sub(spent)))
    }
}

/// Opens a session for each case, on the solver of the last where the game wants that.
pub(crate) struct Desk<'a, P: Problem> {
    pub problem: &'a P,
    pub settings: Settings,
    session: Option<Session<P::Game>>,
}

impl<'a, P: Problem> Desk<'a, P> {
    pub fn new(problem: &'a P, settings: Settings) -> Self {
        Self { problem, settings, session: None }
    }

    #[inline]
    pub fn open(&mut self, case: &P::Case) -> (&mut Session<P::Game>, Position<P>) {
        let Self { problem, settings, .. } = *self;
        let started = settings.time.map(|_| (settings.clock)());
        if !P::KEEPS_SOLVER {
            // The old tables go before the new ones come.
            self.session = None;
        }
        let session = self.session.get_or_insert_with(|| Session {
            solver: new_solver(problem, case, settings),
            settings,
            started,
            share: 1.0,
            work: Work::default(),
        });
        (session.started, session.share, session.work) = (started, 1.0, Work::default());
        let position = P::position(session.game(), case);
        (session, position)
    }

    /// What is left of the settings after the work on the last case.
    pub fn settings_left(&self) -> Settings {
        let (time, nodes) =
            self.session.as_ref().map_or((self.settings.time, self.settings.nodes), Session::left);
        Settings { time, nodes, ..self.settings }
    }

    /// The work on the last case.
    #[inline]
    pub fn work(&self) -> Work {
        self.session.as_ref().map_or_else(Work::default, |session| session.work)
    }
}

fn new_solver<P: Problem>(problem: &P, case: &P::Case, settings: Settings) -> Solver<P::Game> {
    let game = problem.game(
        case,
        Allowance {
            memory: settings.game_memory(),
            threads: settings.threads,
            is_cancelled: interrupt::requested,
        },
    );
    let memory = settings.memory.saturating_sub(P::game_bytes(&game));
    let builder = Solver::builder(game)
        .algorithm(settings.algorithm)
        .threads(settings.threads)
        .memory(memory)
        .max_tree_nodes(MAX_TREE_NODES)
        .budget(Budget::unlimited().cancel_flag(interrupt::flag()));
    if progress::is_shown() { builder.on_progress(show_progress::<P>) } else { builder }.build()
}

fn show_progress<P: Problem>(now: &Progress) {
    progress::show(|| {
        let nodes = format!("searching: {} nodes", HumanCount(now.nodes));
        match (now.range.lower(), now.range.upper()) {
            (Some(lower), Some(upper)) if P::UNIT == 1 && lower < upper => {
                format!("{nodes}, {lower} to {upper} still to be gained")
            }
            _ => nodes,
        }
    });
}
