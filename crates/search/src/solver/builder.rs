//! The choices that are made once for a solver.

use super::questions::Solver;
use super::tables::{Tables, room};
use super::team::{Plan, Team};
use crate::algorithms::Algorithm;
use crate::budget::{Budget, DEFAULT_MAX_DEPTH, DEFAULT_MEMORY, Progress, Stats, Watcher};
use crate::game::{Bounds, Game};

/// More threads than any machine runs at once.
const MAX_THREADS: usize = 1024;

impl<G: Game> Solver<G> {
    /// The tuned search on one thread, with no budget. It allocates nothing until it searches.
    pub fn new(game: G) -> Self {
        Self::builder(game).build()
    }

    /// Starts a solver with other settings.
    pub fn builder(game: G) -> Builder<G> {
        Builder::new(game)
    }
}

/// Sets up a [`Solver`]. Start with [`Solver::builder`].
#[must_use]
pub struct Builder<G: Game> {
    game: G,
    algorithm: Algorithm,
    memory: usize,
    max_depth: usize,
    max_tree_nodes: usize,
    team: Option<Plan<G>>,
    budget: Budget,
    watcher: Option<Box<Watcher>>,
}

impl<G: Game> Builder<G> {
    fn new(game: G) -> Self {
        Self {
            game,
            algorithm: Algorithm::default(),
            memory: DEFAULT_MEMORY,
            max_depth: DEFAULT_MAX_DEPTH,
            max_tree_nodes: 1_000_000,
            team: None,
            budget: Budget::unlimited(),
            watcher: None,
        }
    }

    /// The default is [`Algorithm::Tuned`].
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.algorithm = algorithm;
        self
    }

    /// Caps the table, also while it grows, together with the stack of a deep search. The default is 1 GiB.
    ///
    /// The table starts empty and grows as needed. A full one costs time, never correctness. Heap
    /// memory that keys own is not counted.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// The longest line of play that is not taken for a cycle. The default is 1,000 moves.
    ///
    /// Any limit is safe on any thread. A deep search takes its stack from the [`memory`](Self::memory) cap, a few
    /// hundred bytes a move, and ends in [`TooDeep`](crate::Error::TooDeep) if that runs out.
    pub fn max_depth(mut self, moves: usize) -> Self {
        self.max_depth = moves;
        self
    }

    /// The most nodes that [`Solver::tree`] records before it gives up. The default is a million.
    ///
    /// Each holds a position, and they are no part of the [`memory`](Self::memory) cap.
    pub fn max_tree_nodes(mut self, nodes: usize) -> Self {
        self.max_tree_nodes = nodes;
        self
    }

    /// Puts this many threads on each exact search by [`Algorithm::Tuned`] or [`Algorithm::ProofNumber`]. The default is one.
    ///
    /// Values and moves are the same as with one thread.
    pub fn threads(mut self, threads: usize) -> Self
    where
        G: Sync,
        G::Position: Sync,
        G::Move: Send,
        G::Key: Send,
    {
        self.team = (threads > 1).then(|| Team::plan(threads.min(MAX_THREADS)));
        self
    }

    /// Limits each call. The default is no limit.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// Calls `watcher` about ten times a second while a call runs, on the caller's thread.
    pub fn on_progress(mut self, watcher: impl FnMut(&Progress) + Send + 'static) -> Self {
        self.watcher = Some(Box::new(watcher));
        self
    }

    /// The solver.
    pub fn build(self) -> Solver<G> {
        let Self { game, algorithm, memory, max_depth, max_tree_nodes, team, budget, watcher } =
            self;
        let (room, team) = (room(algorithm, memory), team.filter(|_| algorithm.is_hinted()));
        let (tables, stats) = (Tables::new(room, team), Stats::default());
        Solver {
            game,
            algorithm,
            max_depth,
            max_tree_nodes,
            tables,
            room,
            team,
            budget,
            watcher,
            reporter: None,
            tabulation: None,
            grundy_values: None,
            limits: Bounds::ANY,
            stats,
        }
    }
}
