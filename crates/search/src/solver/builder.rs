//! Creating and configuring a solver.

use std::sync::Arc;

use super::by_parts::GrundyValues;
use super::by_search::{SearchTable, Team, divide_memory};
use super::by_tabulation::Tabulations;
use super::method::GameLength;
use super::questions::Solver;
use crate::algorithms::Algorithm;
use crate::budget::{Budget, DEFAULT_MEMORY, Progress, Stats};
use crate::check::CHECKS_FIRST;
use crate::game::Game;
use crate::tabulation::Tabulation;
use crate::transposition::MemoryShares;

/// The cap on the number of threads, chosen to exceed the core count of any machine.
const MAX_THREADS: usize = 1024;

impl<G: Game> Solver<G> {
    /// Creates a solver with the default settings: [`Algorithm::Tuned`], one thread and an unlimited budget.
    ///
    /// The solver allocates nothing until its first search.
    pub fn new(game: G) -> Self {
        Self::builder(game).build()
    }

    /// Returns a [`Builder`], to create a solver with custom settings.
    pub fn builder(game: G) -> Builder<G> {
        let solver = Self {
            game,
            algorithm: Algorithm::default(),
            max_tree_nodes: 1_000_000,
            table: SearchTable::new(MemoryShares::default(), None),
            grundy_values: GrundyValues::NONE,
            tabulations: Tabulations::NONE,
            game_length: GameLength::Usual,
            is_check_due: CHECKS_FIRST,
            shares: MemoryShares::default(),
            team: None,
            budget: Budget::unlimited(),
            watcher: None,
            reporter: None,
            stats: Stats::default(),
        };
        Builder { solver, memory: DEFAULT_MEMORY }
    }
}

/// The settings for a new [`Solver`]. Create one with [`Solver::builder`].
#[must_use]
pub struct Builder<G: Game> {
    solver: Solver<G>,
    memory: usize,
}

impl<G: Game> Builder<G> {
    /// Sets the search algorithm. The default is [`Algorithm::Tuned`].
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.solver.algorithm = algorithm;
        self
    }

    /// Sets the memory cap. The default is 1 GiB.
    ///
    /// The cap covers the transposition table, even while it is being resized. The table starts empty and grows as
    /// needed. A full table slows the search down, but never makes an answer wrong.
    ///
    /// The cap also covers the stack frames, positions and move lists of the line of play that is being searched. If
    /// they do not fit, the call fails with [`Error::TooDeep`](crate::Error::TooDeep).
    ///
    /// A key's heap memory is estimated from the data that its `Hash` implementation writes. A position is assumed to
    /// own as much heap memory as its key, unless the game implements [`Game::heap_bytes`].
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// Disables the automatic check of the game. In a debug build, the first call to a solver normally runs a short
    /// check of the game's key and hints (the optional methods of [`Game`]).
    pub fn unchecked(mut self) -> Self {
        self.solver.is_check_due = false;
        self
    }

    /// Sets the maximum number of nodes that [`Solver::tree`] may record. A larger tree is an error. The default is a
    /// million.
    ///
    /// Each node stores a position. The nodes do not count against the [`memory`](Self::memory) cap.
    pub fn max_tree_nodes(mut self, nodes: usize) -> Self {
        self.solver.max_tree_nodes = nodes;
        self
    }

    /// Sets the number of threads for each exact search. The default is one.
    ///
    /// Only [`Algorithm::Tuned`] and [`Algorithm::ProofNumber`] use more than one thread. The values and moves that
    /// they return do not depend on the number of threads.
    pub fn threads(mut self, threads: usize) -> Self
    where
        G: Sync,
        G::Position: Sync,
        G::Move: Send,
        G::Key: Send + Sync,
    {
        self.solver.team = (threads > 1).then(|| Team::plan(threads.min(MAX_THREADS)));
        self
    }

    /// Gives the solver a table of precomputed `values`. If a position is in the table, the solver looks up its value
    /// instead of searching. This applies both to the root and to positions inside a search.
    ///
    /// The values are trusted. The only check is a spot check, when you ask about a position that shares its index with
    /// a different position from [`Game::position_at`]. The values' size counts against the [`memory`](Self::memory) cap.
    pub fn tabulation(mut self, values: Arc<Tabulation<G::Key>>) -> Self {
        self.solver.tabulations.given = Some(values);
        self
    }

    /// Sets the limits, such as time and nodes, on each call to the solver. The default is no limit.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.solver.budget = budget;
        self
    }

    /// Sets a progress callback. While a call runs, `watcher` is called about ten times a second on the caller's
    /// thread.
    pub fn on_progress(mut self, watcher: impl FnMut(&Progress) + Send + 'static) -> Self {
        self.solver.watcher = Some(Box::new(watcher));
        self
    }

    /// Creates the solver.
    pub fn build(self) -> Solver<G> {
        let mut solver = self.solver;
        let given_bytes = solver.tabulations.given.as_deref().map_or(0, Tabulation::bytes);
        solver.shares = divide_memory(solver.algorithm, self.memory.saturating_sub(given_bytes));
        solver.team = solver.team.filter(|_| solver.algorithm.is_hinted());
        solver.clear();
        solver
    }
}
