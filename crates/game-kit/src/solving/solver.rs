//! A solver that is set up as the settings say, for one case at a time.

use search::{Analysis, Budget, Error, Game, Solution, Solver, Stats};

use super::partial::Known;
use super::problem::{Allowance, Move, Position, Problem, Root, Searched};
use super::question::AnswerOf;
use super::settings::Settings;
use super::watch::ProvenSoFar;
use crate::journal::Recalled;
use crate::notation::Notation;
use crate::playing::{Choice, choose};

/// Works on one case after another, and keeps its solver between them where the game wants that.
pub struct CaseSolver<'a, P: Problem> {
    pub problem: &'a P,
    pub settings: Settings<'a>,
    /// The work on the last case.
    pub spent: Stats,
    /// What the game's own tables took of the memory for the last case.
    pub game_bytes: usize,
    pub proven: ProvenSoFar,
    /// An earlier position that the next cases follow from. What a journal holds about it serves them too.
    pub origin: Option<Position<P>>,
    /// All the calls for one case draw on this pool.
    budget: Budget,
    pub(crate) solver: Option<Solver<P::Hinted<'a>>>,
    /// What the journal holds about the last case.
    pub(crate) recalled: Option<Recalled<'a, P>>,
}

impl<'a, P: Problem> CaseSolver<'a, P> {
    /// It builds no table until the first case.
    pub fn new(problem: &'a P, settings: Settings<'a>) -> Self {
        let budget = settings.budget.clone();
        let budget = if budget.is_pooled() { budget } else { budget.pooled() };
        let (spent, proven) = Default::default();
        Self {
            problem,
            settings,
            spent,
            game_bytes: 0,
            proven,
            // Every case of a user's game is a list of moves from the start.
            origin: (!P::HAS_JUDGE).then(|| problem.start()),
            budget,
            solver: None,
            recalled: None,
        }
    }

    /// Does some `work` on `position`, within the limits for one case.
    #[inline]
    pub fn with<T>(
        &mut self,
        position: &Position<P>,
        work: impl FnOnce(&mut Solver<P::Hinted<'a>>, &Root<'a, P>) -> Searched<P, T>,
    ) -> Searched<P, T> {
        if !self.settings.budget.is_pooled() {
            self.budget.restart();
        }
        if !P::KEEPS_SOLVER {
            // The old tables are freed before the new ones are built.
            self.solver = None;
        }
        let Self { problem, ref settings, ref proven, ref budget, ref mut game_bytes, .. } = *self;
        // A browser has no journal, and the page is smaller without the code for one.
        let journal = settings.journal.filter(|_| !cfg!(target_family = "wasm"));
        let origin = self.origin.as_ref().filter(|origin| {
            journal.is_some_and(|journal| journal.is_about(problem, origin))
                && problem.case_word(origin) != problem.case_word(position)
        });
        let solver = self.solver.get_or_insert_with(|| {
            let memory = settings.game_memory();
            let mut allowance =
                Allowance { memory, threads: settings.threads, cancel: budget.cancel() };
            let game = problem.hinted(origin.unwrap_or(position), &mut allowance);
            *game_bytes = memory - allowance.memory;
            let builder =
                Solver::builder(game).algorithm(settings.algorithm).budget(budget.clone());
            let builder = builder.memory(settings.memory - *game_bytes);
            // A browser's worker has one thread, and the page is smaller without the code for more.
            let builder = if cfg!(target_family = "wasm") {
                builder
            } else {
                builder.threads(settings.threads)
            };
            let mut solver = settings.watched(builder, proven);
            solver.assume_win_is(problem.rules().win());
            solver
        });
        let root = P::root(solver.game(), position);
        if let Some(journal) = journal {
            solver.set_budget(journal.less_reading_time(budget));
            origin.map(|origin| journal.recall(problem, origin, solver)).transpose()?;
            self.recalled = Some(journal.attach(problem, position, solver)?);
        }
        if settings.watcher.is_some() && solver.game().outcome(&root).is_none() {
            proven.start(&problem.situation(position), solver.game().bounds(&root));
        }
        let result = work(solver, &root);
        self.spent = budget.spent();
        result
    }

    /// What the journal says of the last case and of its moves.
    pub(super) fn recalled(&self) -> Known<Move<P>> {
        self.recalled.as_ref().map_or(Known::NOTHING, |recalled| recalled.known.clone())
    }

    /// Writes what is `known` of the last case to the journal, so that no later run reports less than this one.
    pub(super) fn record(&self, position: &Position<P>, known: &Known<Move<P>>) {
        if let Some(recalled) = &self.recalled {
            recalled.record(self.problem.rules(), position, known, self.spent.nodes);
        }
    }

    /// The answer, with no guess if the limits are reached.
    pub fn answer(&mut self, position: &Position<P>) -> Searched<P, AnswerOf<P>> {
        let question = self.problem.question(position);
        self.with(position, |solver, root| question.ask(solver, root))
    }

    /// The value and the first best move, unless the limits are reached.
    pub fn solve(&mut self, position: &Position<P>) -> Searched<P, Option<Solution<Move<P>>>> {
        match self.with(position, Solver::solve) {
            Err(Error::Unproven(_)) => Ok(None),
            solved => solved.map(Some),
        }
    }

    /// What every move is worth.
    pub fn analyze(&mut self, position: &Position<P>) -> Searched<P, Analysis<Move<P>>> {
        self.with(position, Solver::analyze)
    }

    /// A move to play in a game that is not over.
    pub fn choose(
        &mut self,
        position: &Position<P>,
        depth: Option<u32>,
    ) -> Searched<P, Choice<Move<P>>> {
        let (has_margin, proven) = (self.problem.rules().win().is_none(), self.proven.clone());
        self.with(position, |solver, root| {
            proven.leave_root();
            choose(solver, root, depth, has_margin)
        })
    }
}
