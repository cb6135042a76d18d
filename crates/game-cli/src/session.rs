//! Solvers set up as the options say, with one budget for all the calls that a case takes.

use std::time::{Duration, Instant};

use indicatif::HumanCount;
use search::{Algorithm, Budget, Game, Progress, Solver};

use crate::{Allowance, Move, Position, Problem, interrupt, progress};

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
}

impl Settings {
    /// For the program's own use, on small cases.
    pub const PLAIN: Self =
        Self { algorithm: Algorithm::Tuned, threads: 1, memory: 1 << 28, time: None, nodes: None };

    pub fn is_limited(&self) -> bool {
        self.time.is_some() || self.nodes.is_some()
    }

    /// The memory for a game's own tables. Filling them cannot be interrupted, so they get only what
    /// can be filled in a small part of the time limit.
    fn game_memory(&self) -> usize {
        const NANOSECONDS_PER_BYTE: u128 = 25;
        let in_time = self.time.map_or(u128::MAX, |time| time.as_nanos() / NANOSECONDS_PER_BYTE);
        self.memory.min(in_time.try_into().unwrap_or(usize::MAX))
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
    started: Option<Instant>,
    /// The part of the time limit that may be used so far.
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
        let search::Stats { nodes, cutoffs, table_hits, table_bytes, .. } = self.solver.stats();
        self.work.add(Work { nodes, cutoffs, table_hits, table_bytes });
        answer
    }

    /// Does the search use the game's hints?
    pub fn is_tuned(&self) -> bool {
        self.settings.algorithm == Algorithm::Tuned
    }

    /// The rules.
    pub fn game(&self) -> &G {
        self.solver.game()
    }

    /// Lets later calls run until this part of the time limit has passed.
    pub(crate) fn allow(&mut self, share: f64) {
        self.share = share;
    }

    pub(crate) fn budget_left(&self) -> Budget {
        let mut budget = Budget::unlimited().cancel_flag(interrupt::flag());
        if let (Some(limit), Some(started)) = (self.settings.time, self.started) {
            let allowed = Duration::try_from_secs_f64(limit.as_secs_f64() * self.share);
            budget = budget.time(allowed.unwrap_or(limit).saturating_sub(started.elapsed()));
        }
        if let Some(limit) = self.settings.nodes {
            budget = budget.nodes(limit.saturating_sub(self.work.nodes));
        }
        budget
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
        let started = settings.time.map(|_| Instant::now());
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

    /// The work on the last case.
    #[inline]
    pub fn work(&self) -> Work {
        self.session.as_ref().map_or_else(Work::default, |session| session.work)
    }
}

fn new_solver<P: Problem>(problem: &P, case: &P::Case, settings: Settings) -> Solver<P::Game> {
    let game =
        problem.game(case, Allowance { memory: settings.game_memory(), threads: settings.threads });
    let memory = settings.memory.saturating_sub(P::game_bytes(&game));
    let builder = Solver::builder(game)
        .algorithm(settings.algorithm)
        .threads(settings.threads)
        .memory(memory)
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
