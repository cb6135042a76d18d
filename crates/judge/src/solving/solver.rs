//! Solvers set up as the options say, one case at a time.

use std::sync::Arc;

use game_kit::Notation;
use game_kit::internal::{Choice, Limits, Session, choose};
use search::{Algorithm, Analysis, Builder, Game, Solver, Stats};

use super::watch::{Standing, Watcher};
use crate::journal::Journal;
use crate::problem::{Allowance, Move, Position, Problem, Root, Searched};

/// How to search, and what each case may spend.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// The threads on one case.
    pub threads: usize,
    /// For the solver's and the game's tables together.
    pub memory: usize,
    /// For each case.
    pub limits: Limits<'a>,
    /// Whom to tell of progress.
    pub watcher: Option<&'a Watcher>,
    /// What earlier runs have proved, and where this one's proofs go.
    pub journal: Option<&'a Journal>,
}

impl Settings<'_> {
    /// For the program's own use, on small cases.
    pub const PLAIN: Self = Self {
        algorithm: Algorithm::Tuned,
        threads: 1,
        memory: 1 << 28,
        limits: Limits::NONE,
        watcher: None,
        journal: None,
    };

    /// Is a hopeless case worth starting? With a limit the search stops by itself, and with a journal it can be resumed.
    pub fn may_run_long(&self) -> bool {
        self.limits.are_set() || self.journal.is_some()
    }

    /// Gives a solver the limits and the watcher.
    pub(super) fn finish<G: Game>(&self, builder: Builder<G>, standing: Standing) -> Solver<G> {
        let builder = builder.budget(self.limits.budget());
        match self.watcher.cloned() {
            Some(watcher) => {
                builder.on_progress(move |now| watcher(now, standing.with(now))).build()
            }
            None => builder.build(),
        }
    }

    /// The memory for a game's own tables. Filling them counts no nodes and reads no clock, so they
    /// get only what can be filled in a small part of either limit.
    fn game_memory(&self) -> usize {
        const NANOSECONDS_PER_BYTE: u128 = 25;
        const BYTES_PER_NODE: u128 = 2;
        /// Filled in microseconds.
        const TRIFLE: u128 = 4096;
        let limits = [
            self.limits.time.map(|time| time.as_nanos() / NANOSECONDS_PER_BYTE),
            self.limits.nodes.map(|nodes| TRIFLE.max(u128::from(nodes) * BYTES_PER_NODE)),
        ];
        limits.into_iter().flatten().fold(self.memory as u128, u128::min) as usize
    }
}

/// Works on one case after another, and keeps its solver between them where the game wants that.
pub struct CaseSolver<'a, P: Problem> {
    /// The problem.
    pub problem: &'a P,
    /// The settings.
    pub settings: Settings<'a>,
    /// The work on the last case.
    pub spent: Stats,
    pub(crate) standing: Standing,
    solver: Option<Solver<P::Hinted<'a>>>,
}

impl<'a, P: Problem> CaseSolver<'a, P> {
    /// It allocates nothing until the first case.
    pub fn new(problem: &'a P, settings: Settings<'a>) -> Self {
        Self {
            problem,
            settings,
            spent: Stats::default(),
            standing: Standing::default(),
            solver: None,
        }
    }

    /// Does some `work` on `position`, within the limits for one case.
    #[inline]
    pub fn with<T>(
        &mut self,
        position: &Position<P>,
        work: impl FnOnce(&mut Session<'_, 'a, P::Hinted<'a>>, &Root<'a, P>) -> T,
    ) -> T {
        let Self { problem, settings, .. } = *self;
        let started = settings.limits.now();
        if !P::KEEPS_SOLVER {
            // The old tables go before the new ones come.
            self.solver = None;
        }
        let solver = self
            .solver
            .get_or_insert_with(|| new_solver(problem, position, &settings, &self.standing));
        let root = P::root(solver.game(), position);
        settings.journal.inspect(|journal| journal.attach(problem, position, solver));
        if settings.watcher.is_some() && solver.game().outcome(&root).is_none() {
            self.standing.start(&problem.situation(position), solver.game().bounds(&root));
        }
        let mut session = Session::new(solver, settings.limits, started);
        let result = work(&mut session, &root);
        self.spent = session.spent;
        result
    }

    /// The judge's answer, with no guess if the limits are reached.
    pub fn answer(&mut self, position: &Position<P>) -> Searched<P, P::Answer> {
        let problem = self.problem;
        self.with(position, |session, root| problem.answer(position, root, session))
    }

    /// What every move is worth.
    pub fn analyze(&mut self, position: &Position<P>) -> Searched<P, Analysis<Move<P>>> {
        self.with(position, |session, root| session.ask(|solver| solver.analyze(root)))
    }

    /// A move to play in a game that is not over.
    pub fn choose(
        &mut self,
        position: &Position<P>,
        depth: Option<u32>,
    ) -> Searched<P, Choice<Move<P>>> {
        let (has_margin, standing) = (self.problem.rules().win().is_none(), self.standing.clone());
        self.with(position, |session, root| {
            standing.leave_root();
            choose(session, root, depth, has_margin)
        })
    }
}

fn new_solver<'a, P: Problem>(
    problem: &'a P,
    position: &Position<P>,
    settings: &Settings<'_>,
    standing: &Standing,
) -> Solver<P::Hinted<'a>> {
    let cancel = settings.limits.cancel.map(Arc::as_ref);
    let game = problem.hinted(
        position,
        Allowance { memory: settings.game_memory(), threads: settings.threads, cancel },
    );
    let memory = settings.memory.saturating_sub(P::hinted_bytes(&game));
    let builder = Solver::builder(game).algorithm(settings.algorithm).memory(memory);
    // A browser's worker has one thread, and the page is smaller without the code for more.
    let builder =
        if cfg!(target_family = "wasm") { builder } else { builder.threads(settings.threads) };
    settings.finish(builder, standing.clone())
}
