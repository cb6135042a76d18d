//! The choices that are made once for a solver.

use std::sync::Arc;

use super::by_parts::GrundyValues;
use super::by_search::{SearchTable, Team, share_out};
use super::by_tabulation::Tabulations;
use super::method::GameLength;
use super::questions::Solver;
use crate::algorithms::Algorithm;
use crate::budget::{Budget, DEFAULT_MEMORY, Progress, Stats};
use crate::check::CHECKS_FIRST;
use crate::game::Game;
use crate::tabulation::Tabulation;
use crate::transposition::MemoryShares;

/// More threads than any machine runs at once.
const MAX_THREADS: usize = 1024;

impl<G: Game> Solver<G> {
    /// The tuned search on one thread, with no budget. It allocates nothing until it searches.
    pub fn new(game: G) -> Self {
        Self::builder(game).build()
    }

    /// Starts a solver with other settings.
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

/// Sets up a [`Solver`]. Start with [`Solver::builder`].
#[must_use]
pub struct Builder<G: Game> {
    solver: Solver<G>,
    memory: usize,
}

impl<G: Game> Builder<G> {
    /// The default is [`Algorithm::Tuned`].
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.solver.algorithm = algorithm;
        self
    }

    /// Caps the table, also while it grows, together with the line of play that is being searched: its stack, its positions
    /// and their moves. A line that does not fit is [`Error::TooDeep`](crate::Error::TooDeep). The default is 1 GiB.
    ///
    /// The table starts empty and grows as needed. A full one costs time, never correctness. Heap
    /// memory that a key owns is estimated from what it feeds to its `Hash`, and a position is taken to own as much unless
    /// [`Game::heap_bytes`] says otherwise.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// Leaves out the short check of the key and the hints that the first call makes in a debug build.
    pub fn unchecked(mut self) -> Self {
        self.solver.is_check_due = false;
        self
    }

    /// The most nodes that [`Solver::tree`] records before it gives up. The default is a million.
    ///
    /// Each holds a position, and they are no part of the [`memory`](Self::memory) cap.
    pub fn max_tree_nodes(mut self, nodes: usize) -> Self {
        self.solver.max_tree_nodes = nodes;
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
        G::Key: Send + Sync,
    {
        self.solver.team = (threads > 1).then(|| Team::plan(threads.min(MAX_THREADS)));
        self
    }

    /// Answers from these `values` wherever they have the position, at the root or inside a search. They count against the memory cap, and are trusted.
    pub fn tabulation(mut self, values: Arc<Tabulation<G::Key>>) -> Self {
        self.solver.tabulations.given = Some(values);
        self
    }

    /// Limits each call. The default is no limit.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.solver.budget = budget;
        self
    }

    /// Calls `watcher` about ten times a second while a call runs, on the caller's thread.
    pub fn on_progress(mut self, watcher: impl FnMut(&Progress) + Send + 'static) -> Self {
        self.solver.watcher = Some(Box::new(watcher));
        self
    }

    /// The solver.
    pub fn build(self) -> Solver<G> {
        let mut solver = self.solver;
        solver.shares = share_out(solver.algorithm, self.memory);
        solver.team = solver.team.filter(|_| solver.algorithm.is_hinted());
        solver.clear();
        solver
    }
}
