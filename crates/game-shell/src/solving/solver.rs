//! [`CaseSolver`], which builds a solver from the settings and runs it on one case (input position) at a time.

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

/// Solves cases one after another. The *engine* is the underlying `search::Solver`. `AnyProblem::kept` decides whether
/// the next case reuses the engine and its transposition table.
pub struct CaseSolver {
    pub problem: Problem,
    pub settings: Settings,
    /// The number of bytes that the game's precomputed lookup tables used for the most recent case.
    pub game_bytes: usize,
    pub proven: ProvenSoFar,
    /// A common ancestor of all the cases. The journal (a file of proofs from earlier runs) may have proofs about this
    /// ancestor. If so, each case loads those proofs as well as its own.
    pub origin: Option<Position>,
    /// True if one budget covers all cases together. Otherwise the budget restarts for each case.
    pub shares_budget: bool,
    /// The budget that all searches for one case share.
    budget: Budget,
    kept: Kept,
    pub(crate) engine: Option<Box<dyn Engine>>,
    /// The proofs loaded from the journal for the most recent case.
    pub(crate) recalled: Option<Recalled>,
}

impl CaseSolver {
    /// Creates a solver. The engine and its transposition table are not allocated until the first case.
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

    /// Returns the search statistics for the most recent case.
    #[inline]
    pub fn spent(&self) -> Stats {
        self.budget.spent()
    }

    /// Runs `work` within the limits for one case. `work` receives two arguments: the engine, and `position`
    /// converted to the engine's position type.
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

    /// Prepares the engine for `position`, and loads the journal's proofs. Also restarts the budget, unless one
    /// budget covers all cases.
    fn begin(&mut self, position: &Position) -> Searched<()> {
        let Self { ref problem, ref settings, ref proven, ref budget, ref mut game_bytes, .. } =
            *self;
        if !self.shares_budget {
            budget.restart();
        }
        match (self.kept, &mut self.engine) {
            (Kept::Proofs, _) => {}
            (Kept::Hints, Some(engine)) if settings.journal.is_none() => engine.clear(),
            // Drop the old engine first, so that the old and new engines never use memory at the same time.
            (_, engine) => *engine = None,
        }
        // The browser version never has a journal. This `cfg!` lets the compiler remove the journal code, which makes
        // the WebAssembly smaller.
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

    /// Answers `AnyProblem::question` for `position`. If the search reaches a limit, this method does not go on to
    /// guess a move.
    #[inline]
    pub fn answer(&mut self, position: &Position) -> Searched<Answer> {
        self.with_engine(position, |problem, engine| problem.ask(engine, position))
    }

    /// Returns the position's value and its best move (the first in `Game::moves` order, if several are equally
    /// good). Returns `None` if the search reaches a limit.
    pub fn solve(&mut self, position: &Position) -> Searched<Option<Answer>> {
        reply(self.with(position, |engine, root| engine.ask(root, Question::BestMove)))
            .map(Result::ok)
    }

    /// Chooses a move to play in an unfinished position.
    pub fn choose(&mut self, position: &Position, depth: Option<u32>) -> Searched<Choice<Move>> {
        let proven = self.proven.clone();
        self.with(position, |engine, root| {
            proven.leave_root();
            engine.choose(root, depth)
        })
    }
}
