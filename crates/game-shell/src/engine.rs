//! [`Engine`], a type-erased interface to `search::Solver`.
//!
//! The commands call the solver through this interface, so they need not be generic. Only this adapter and the search
//! itself are compiled once for each game.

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

/// The settings for building an [`Engine`].
pub struct Setup {
    pub algorithm: Algorithm,
    pub threads: usize,
    pub memory: usize,
    pub budget: Budget,
    pub watcher: Option<OnProgress>,
}

/// A type-erased game, ready for the solver to search. The game includes its *hints*. These are the optional methods of
/// `Game` that speed up a search, such as bounds and move ordering.
pub trait Hinted: Game<Position = Position, Move = Move, Key = Handle> + Any + Send + Sync {
    /// Builds a solver for this game.
    fn engine(self: Arc<Self>, setup: Setup) -> Box<dyn Engine>;
}

/// A type-erased `search::Proof`: bounds that the search has proved on the value of one position.
pub struct Proof {
    pub position: Position,
    pub bounds: Bounds,
    pub nodes: u64,
    /// The position where the search began, and the moves from there to `position`.
    ///
    /// This is `None` if the search did not report the moves, or if there are `MAX_PATH_MOVES` or more of them. It is
    /// also `None` if the game converts its moves to numbers with [`Codes`](crate::erased::Codes).
    pub way: Option<(Position, Vec<Move>)>,
    pub open: Option<OpenQuestion>,
}

/// `Proof::way` is `None` for a path of this many moves or more. Converting such a path to type-erased moves would be
/// too slow, because each move needs a call of `Game::moves`.
const MAX_PATH_MOVES: usize = 500;

pub type ProofListener = Box<dyn Fn(&dyn Hinted, Proof) + Send + Sync>;

/// A solver for any game.
///
/// The methods take positions of the engine's own [`game`](Self::game). That game may be an optimised form of the
/// rules, with a different position type. `AnyProblem::root` converts a position of the original rules to that type.
pub trait Engine: Send {
    fn game(&self) -> &dyn Hinted;
    /// Returns the underlying `Solver<Arc<G>>`, for downcasting.
    fn solver(&mut self) -> &mut dyn Any;
    fn clear(&mut self);
    fn budget(&self) -> &Budget;
    fn set_budget(&mut self, budget: Budget);
    /// Returns the number of nodes that the most recent search visited.
    fn nodes(&self) -> u64;
    /// Returns true if the game has cycles, and the solver has found that the game's positions do not all fit in
    /// memory.
    fn has_too_many_positions(&self) -> bool;
    fn ask(&mut self, root: &Position, question: Question) -> Searched<Answer>;
    fn reaches(&mut self, root: &Position, target: Score) -> Searched<bool>;
    /// Returns how many moves the game lasts if the winner wins as fast as possible and the loser delays as long as
    /// possible. Returns `None` for a draw, or if the search fails or runs out of budget.
    fn ends_in(&mut self, root: &Position) -> Option<usize>;
    /// Returns the value and the first best move if the search proves them. Otherwise returns `Stop::Unproven` with
    /// an estimate. With a `depth`, searches only that many moves ahead.
    fn guess(&mut self, root: &Position, depth: Option<usize>) -> Searched<Answer>;
    /// Finds the value of every move, and the lines of best play. The search for the values uses the budget
    /// `for_values`. The remaining work uses the engine's own budget.
    fn explain(&mut self, root: &Position, for_values: Budget) -> Searched<Explanation<Move>>;
    fn move_ranges(&mut self, root: &Position) -> Searched<MoveRanges<Move>>;
    fn choose(&mut self, root: &Position, depth: Option<u32>) -> Searched<Choice<Move>>;
    /// Tells the solver that the value of `board` is within `bounds`. The solver trusts this without checking. `nodes`
    /// is the number of nodes that an earlier search needed to prove the bounds.
    fn accept(&mut self, board: &Position, bounds: Bounds, nodes: u64) -> Searched<()>;
    fn accept_open(&mut self, board: &Position, open: OpenQuestion);
    fn on_proof(&mut self, listener: ProofListener);
}

impl dyn Engine + '_ {
    /// Runs `calls` with `budget` in place of the engine's budget, and then restores the engine's budget.
    pub fn within<T>(&mut self, budget: Budget, calls: impl FnOnce(&mut Self) -> T) -> T {
        let own = self.budget().clone();
        self.set_budget(budget);
        let result = calls(self);
        self.set_budget(own);
        result
    }

    /// Returns the underlying solver. Panics if the engine's game is not of type `G`.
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
        // In a browser, the solver has only one thread. Never calling `threads` lets the compiler drop the
        // multi-threaded search, which makes the WebAssembly module smaller.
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

    /// Zips the legal moves of `root` with `values`. The moves are type-erased.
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
                    way.filter(|(_, moves)| erased.codes.is_none() && moves.len() < MAX_PATH_MOVES);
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
