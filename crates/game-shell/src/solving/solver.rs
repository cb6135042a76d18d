//! A solver that is set up as the settings say, for one case at a time.

use std::sync::Arc;

use search::{Budget, Progress, Stats};

use super::settings::Settings;
use super::watch::ProvenSoFar;
use crate::choosing::Choice;
use crate::engine::{Engine, Setup};
use crate::erased::{Move, Position};
use crate::journal::Recalled;
use crate::problem::{Allowance, Kept, Problem};
use crate::question::{Answer, Question};
use crate::report::{Searched, Stop, catching, reply};

/// Works on one case after another, and keeps its solver between them where the game wants that.
pub struct CaseSolver {
    pub problem: Problem,
    pub settings: Settings,
    /// What the game's own tables took of the memory for the last case.
    pub game_bytes: usize,
    pub proven: ProvenSoFar,
    /// An earlier position that the next cases follow from. What a journal holds about it serves them too.
    pub origin: Option<Position>,
    /// Is the budget for all the cases together?
    pub shares_budget: bool,
    /// All the calls for one case draw on this pool.
    budget: Budget,
    kept: Kept,
    pub(crate) engine: Option<Box<dyn Engine>>,
    /// What the journal holds about the last case.
    pub(crate) recalled: Option<Recalled>,
}

impl CaseSolver {
    /// It builds no table until the first case.
    pub fn new(problem: &Problem, settings: Settings) -> Self {
        Self {
            problem: Arc::clone(problem),
            game_bytes: 0,
            proven: ProvenSoFar::default(),
            origin: problem.common_origin(),
            shares_budget: false,
            budget: settings.budget.clone().pooled(),
            kept: problem.kept(),
            settings,
            engine: None,
            recalled: None,
        }
    }

    /// The work on the last case.
    #[inline]
    pub fn spent(&self) -> Stats {
        self.budget.spent()
    }

    /// Does some `work` on `position`, within the limits for one case. The work is given the position in the form that the
    /// engine searches.
    #[inline]
    pub fn with<T>(
        &mut self,
        position: &Position,
        work: impl FnOnce(&mut dyn Engine, &Position) -> Searched<T>,
    ) -> Searched<T> {
        self.with_engine(position, |problem, engine| {
            let root = problem.root(engine.game(), position);
            work(engine, &root)
        })
    }

    #[inline]
    fn with_engine<T>(
        &mut self,
        position: &Position,
        work: impl FnOnce(&Problem, &mut dyn Engine) -> Searched<T>,
    ) -> Searched<T> {
        self.begin(position)?;
        let engine = self.engine.as_deref_mut().expect("`begin` has built it");
        if self.settings.watcher.is_some() {
            self.proven.start(&self.problem, position, engine.game());
        }
        let problem = &self.problem;
        let result = catching(|| {
            work(problem, engine).map_err(|stop| problem.diagnose(stop, engine, position))
        });
        if engine.has_too_many_positions() && !matches!(result, Err(Stop::Search(_))) {
            problem.note_too_many_positions();
        }
        result.map_err(|stop| match &self.settings.journal {
            Some(journal) => journal.blame(stop),
            None => stop,
        })
    }

    /// Starts the clock, and makes the engine ready for `position`.
    fn begin(&mut self, position: &Position) -> Searched<()> {
        let Self { ref problem, ref settings, ref proven, ref budget, ref mut game_bytes, .. } =
            *self;
        if !self.shares_budget {
            budget.restart();
        }
        match (self.kept, &mut self.engine) {
            (Kept::Proofs, _) => {}
            (Kept::Hints, Some(engine)) if settings.journal.is_none() => engine.clear(),
            // The old tables are freed before the new ones are built.
            (_, engine) => *engine = None,
        }
        // A browser has no journal, and the page is smaller without the code for one.
        let journal = settings.journal.as_ref().filter(|_| !cfg!(target_family = "wasm"));
        let origin = self.origin.as_ref().filter(|origin| {
            journal.is_some_and(|journal| journal.is_about(problem, origin))
                && problem.case_word(origin) != problem.case_word(position)
        });
        let engine = &mut **self.engine.get_or_insert_with(|| {
            let Settings { algorithm, threads, memory, .. } = *settings;
            let mut allowance =
                Allowance { memory: settings.game_memory(), threads, budget: Some(budget) };
            let allowed = allowance.memory;
            let game = problem.hinted(origin.unwrap_or(position), &mut allowance);
            *game_bytes = allowed - allowance.memory;
            if algorithm.is_hinted() {
                problem.note_memory(position, memory - *game_bytes);
            }
            let watcher = settings.watcher.clone().map(|watcher| {
                let proven = proven.clone();
                Box::new(move |now: &Progress| watcher(now, proven.with(now))) as Box<_>
            });
            game.engine(Setup {
                algorithm,
                threads,
                memory: memory - *game_bytes,
                budget: budget.clone(),
                watcher,
            })
        });
        if let Some(journal) = journal {
            let mut budget = budget.clone();
            if let Some(time) = settings.budget.time_left() {
                budget = budget.time(time.saturating_sub(journal.take_reading_time()));
            }
            engine.set_budget(budget);
            if let Some(origin) = origin {
                journal.recall(problem, origin, engine)?;
            }
            let recalled = self.recalled.insert(journal.recall(problem, position, engine)?);
            recalled.case.listen(engine, &[], |_, _| true);
        }
        Ok(())
    }

    /// The answer, with no guess if the limits are reached.
    #[inline]
    pub fn answer(&mut self, position: &Position) -> Searched<Answer> {
        self.with_engine(position, |problem, engine| problem.ask(engine, position))
    }

    /// The value and the first best move, unless the limits are reached.
    pub fn solve(&mut self, position: &Position) -> Searched<Option<Answer>> {
        reply(self.with(position, |engine, root| engine.ask(root, Question::BestMove)))
            .map(Result::ok)
    }

    /// A move to play in a game that is not over.
    pub fn choose(&mut self, position: &Position, depth: Option<u32>) -> Searched<Choice<Move>> {
        let proven = self.proven.clone();
        self.with(position, |engine, root| {
            proven.leave_root();
            engine.choose(root, depth)
        })
    }
}
