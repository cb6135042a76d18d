//! A solver with its types erased. Only this and the search itself are compiled for each game.

use std::any::Any;
use std::sync::Arc;

use search::{Algorithm, Bounds, Budget, Error, Game, OpenQuestion, Progress, Score, Solver};

use crate::choosing::{Choice, choose};
use crate::erased::{Erasable, Erased, Handle, Move, Position};
use crate::explaining::{Explanation, MoveRanges, move_ranges};
use crate::question::{Answer, Question};
use crate::report::{Report, Searched, Stop};
use crate::situation::legal_moves;

type OnProgress = Box<dyn FnMut(&Progress) + Send>;

/// How a solver is built.
pub struct Setup {
    pub algorithm: Algorithm,
    pub threads: usize,
    pub memory: usize,
    pub budget: Budget,
    pub watcher: Option<OnProgress>,
}

/// Any game in the form that is searched, with its hints.
pub trait Hinted: Game<Position = Position, Move = Move, Key = Handle> + Any + Send + Sync {
    fn engine(self: Arc<Self>, setup: Setup) -> Box<dyn Engine>;
}

/// The search's `Proof`, with its types erased.
pub struct Proof {
    pub position: Position,
    pub bounds: Bounds,
    pub nodes: u64,
    /// Where the search began, and the moves from there. It is left out if the moves have codes, or are very many.
    pub way: Option<(Position, Vec<Move>)>,
    pub open: Option<OpenQuestion>,
}

/// The moves to a proof are left out if they are this many, since numbering them would take too long.
const LONGEST_WAY: usize = 500;

pub type ProofListener = Box<dyn Fn(&dyn Hinted, Proof) + Send + Sync>;

/// A solver for any game. Its methods take positions of its own [`game`](Self::game), and not of the plain rules.
pub trait Engine: Send {
    fn game(&self) -> &dyn Hinted;
    /// The `Solver<Arc<G>>` itself.
    fn solver(&mut self) -> &mut dyn Any;
    fn clear(&mut self);
    fn budget(&self) -> &Budget;
    fn set_budget(&mut self, budget: Budget);
    /// The nodes of the last call.
    fn nodes(&self) -> u64;
    /// Has a game that repeats turned out to have more positions than the memory holds?
    fn has_too_many_positions(&self) -> bool;
    fn ask(&mut self, root: &Position, question: Question) -> Searched<Answer>;
    fn reaches(&mut self, root: &Position, target: Score) -> Searched<bool>;
    /// The moves of the quickest win against the longest defence, if the budget is enough to tell.
    fn ends_in(&mut self, root: &Position) -> Option<usize>;
    /// The value and the first best move, or else a report with an estimate. With a `depth`, it looks only that far.
    fn guess(&mut self, root: &Position, depth: Option<usize>) -> Searched<Answer>;
    /// The moves' values have to be found within `for_values`.
    fn explain(&mut self, root: &Position, for_values: Budget) -> Searched<Explanation<Move>>;
    fn move_ranges(&mut self, root: &Position) -> Searched<MoveRanges<Move>>;
    fn choose(&mut self, root: &Position, depth: Option<u32>) -> Searched<Choice<Move>>;
    fn accept(&mut self, board: &Position, bounds: Bounds, nodes: u64) -> Searched<()>;
    fn accept_open(&mut self, board: &Position, open: OpenQuestion);
    fn on_proof(&mut self, listener: ProofListener);
}

impl dyn Engine + '_ {
    /// Makes some calls with another budget.
    pub fn within<T>(&mut self, budget: Budget, calls: impl FnOnce(&mut Self) -> T) -> T {
        let own = self.budget().clone();
        self.set_budget(budget);
        let result = calls(self);
        self.set_budget(own);
        result
    }

    /// The solver of a game that is known to be `G`.
    pub fn typed<G: Erasable>(&mut self) -> &mut Solver<Arc<G>> {
        self.solver().downcast_mut().expect("an engine is used only with its own game")
    }
}

impl<G: Erasable> Hinted for Erased<G> {
    fn engine(
        self: Arc<Self>,
        Setup { algorithm, threads, memory, budget, watcher }: Setup,
    ) -> Box<dyn Engine> {
        let mut builder = Solver::builder(Arc::clone(&self.game))
            .algorithm(algorithm)
            .memory(memory)
            .budget(budget)
            .unchecked();
        // A browser's worker has one thread, and the page is smaller without the code for more.
        if !cfg!(target_family = "wasm") {
            builder = builder.threads(threads);
        }
        if let Some(tabulation) = self.tabulation.get() {
            builder = builder.tabulation(Arc::clone(tabulation));
        }
        if let Some(watcher) = watcher {
            builder = builder.on_progress(watcher);
        }
        Box::new(TypedEngine { solver: builder.build(), erased: self })
    }
}

struct TypedEngine<G: Game> {
    solver: Solver<Arc<G>>,
    erased: Arc<Erased<G>>,
}

impl<G: Erasable> TypedEngine<G> {
    fn stop(&self, root: &Position, error: Error<G::Move>) -> Stop {
        Stop::of(error, |mv| Some(self.encode(root, mv)))
    }

    fn encode(&self, root: &Position, mv: G::Move) -> Move {
        self.erased.encoder(root.get())(mv)
    }

    /// Each legal move's number, with its item of `values`.
    fn numbered<T>(&self, root: &Position, values: impl Iterator<Item = T>) -> Vec<(Move, T)> {
        legal_moves(&*self.erased, root).into_iter().zip(values).collect()
    }
}

impl<G: Erasable> Engine for TypedEngine<G> {
    fn game(&self) -> &dyn Hinted {
        &*self.erased
    }

    fn solver(&mut self) -> &mut dyn Any {
        &mut self.solver
    }

    fn clear(&mut self) {
        self.solver.clear();
    }

    fn budget(&self) -> &Budget {
        self.solver.budget()
    }

    fn set_budget(&mut self, budget: Budget) {
        self.solver.set_budget(budget);
    }

    fn nodes(&self) -> u64 {
        self.solver.stats().nodes
    }

    fn has_too_many_positions(&self) -> bool {
        self.solver.has_too_many_positions()
    }

    fn ask(&mut self, root: &Position, question: Question) -> Searched<Answer> {
        let Answer { range, best_move } =
            question.ask(&mut self.solver, root.get()).map_err(|error| self.stop(root, error))?;
        Ok(Answer { range, best_move: best_move.map(|mv| self.encode(root, mv)) })
    }

    fn reaches(&mut self, root: &Position, target: Score) -> Searched<bool> {
        Ok(self.solver.reaches(root.get(), target)?)
    }

    fn ends_in(&mut self, root: &Position) -> Option<usize> {
        self.solver.ends_in(root.get()).ok().flatten()
    }

    fn guess(&mut self, root: &Position, depth: Option<usize>) -> Searched<Answer> {
        let seen = match depth {
            Some(depth) if self.budget().is_limited() => self.solver.deepen(root.get(), depth),
            Some(depth) => self.solver.look_ahead(root.get(), depth),
            None => self.solver.choose(root.get()),
        };
        let seen = seen.map_err(|error| self.stop(root, error))?;
        let best_move = seen.best_move.map(|mv| self.encode(root, mv));
        if seen.exact {
            return Ok(Question::BestMove.answer(seen.value, best_move));
        }
        let least_worth = seen.best_move_at_least;
        let estimate = Some((seen.value, seen.depth));
        Err(Stop::Unproven(Box::new(Report {
            range: seen.range,
            best_move,
            least_worth,
            estimate,
            ..Report::NOTHING
        })))
    }

    fn explain(&mut self, root: &Position, for_values: Budget) -> Searched<Explanation<Move>> {
        let analysis = self.solver.within(for_values, |solver| solver.analyze(root.get()))?;
        let mut explanation = Explanation::new(analysis, self.solver.best_line(root.get())?);
        if self.erased.win().is_some() {
            explanation.add_lengths(&mut self.solver, root.get());
        }
        let Explanation { value, moves, line, main_line, is_quickest, ends_in } = explanation;
        let moves = self.numbered(root, moves.iter().map(|valued| valued.1));
        let line = self.erased.encode_line(root.get(), &line);
        let main_line = self.erased.encode_line(root.get(), &main_line);
        Ok(Explanation { value, moves, line, main_line, is_quickest, ends_in })
    }

    fn move_ranges(&mut self, root: &Position) -> Searched<MoveRanges<Move>> {
        let ranges = move_ranges(&mut self.solver, root.get())?;
        Ok(self.numbered(root, ranges.iter().map(|ranged| ranged.1)))
    }

    fn choose(&mut self, root: &Position, depth: Option<u32>) -> Searched<Choice<Move>> {
        let Choice { mv, value } = choose(&mut self.solver, root.get(), depth)?;
        Ok(Choice { mv: self.encode(root, mv), value })
    }

    fn accept(&mut self, board: &Position, bounds: Bounds, nodes: u64) -> Searched<()> {
        Ok(self.solver.accept(board.get(), bounds, nodes)?)
    }

    fn accept_open(&mut self, board: &Position, open: OpenQuestion) {
        self.solver.accept_open(board.get(), open);
    }

    fn on_proof(&mut self, listener: ProofListener) {
        let erased = Arc::clone(&self.erased);
        self.solver.on_proof(
            move |_, search::Proof { position, bounds, nodes, way, open, .. }| {
                let way =
                    way.filter(|(_, moves)| erased.codes.is_none() && moves.len() < LONGEST_WAY);
                let way = way.map(|(origin, moves)| {
                    (Position::new(origin.clone()), erased.encode_line(origin, moves))
                });
                listener(
                    &*erased,
                    Proof { position: Position::new(position.clone()), bounds, nodes, way, open },
                );
            },
        );
    }
}
