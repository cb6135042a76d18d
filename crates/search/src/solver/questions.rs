//! The `Solver` type and its main public methods.

use std::fmt;
use std::hash::Hash;

use super::answers::{Analysis, Solution};
use super::by_parts::GrundyValues;
use super::by_search::{SearchTable, TeamSetup};
use super::by_tabulation::Tabulations;
use super::look_ahead::Outlook;
use super::method::{GameLength, Purpose};
use crate::algorithms::Algorithm;
use crate::budget::{Budget, Stats, Watcher};
use crate::check::TabulationError;
use crate::error::{Error, Unproven};
use crate::game::{Bounds, Game, Score, repeats};
use crate::journal::Reporter;
use crate::strategy::Strategy;
use crate::tabulation::Tabulation;
use crate::transposition::MemoryShares;
use crate::tree::{Recorder, Tree};

/// Solves positions of one game, and caches what it proves for later calls.
///
/// Every method that searches returns an [`Error`] if the budget runs out, or if it finds that the game breaks the
/// contract of [`Game`].
pub struct Solver<G: Game> {
    pub(crate) game: G,
    pub(crate) algorithm: Algorithm,
    pub(crate) max_tree_nodes: usize,
    /// The transposition table. Each of the three solving methods (see `method.rs`) has a cache: `table`,
    /// `grundy_values` or `tabulations`.
    pub(crate) table: SearchTable<G>,
    pub(crate) grundy_values: GrundyValues<G::Key>,
    pub(crate) tabulations: Tabulations<G::Key>,
    pub(crate) game_length: GameLength,
    /// Whether the next call must first check the game's key and optional methods for mistakes. Only a debug build runs
    /// that check.
    pub(crate) is_check_due: bool,
    pub(crate) shares: MemoryShares,
    pub(crate) team: Option<TeamSetup<G>>,
    pub(crate) budget: Budget,
    pub(crate) watcher: Option<Box<Watcher>>,
    pub(crate) reporter: Option<Reporter<G>>,
    pub(crate) stats: Stats,
}

impl<G: Game> Solver<G> {
    /// Returns the position's value for the player to move.
    ///
    /// In some games, [endless play](crate::Endless::Win) is an infinite gain for one player. If that player can force
    /// it, the value is ±`Score::MAX`.
    pub fn value(&mut self, position: &G::Position) -> Result<Score, Error<G::Move>> {
        self.ask(position, |query| query.value(position, 0))
    }

    /// Returns the position's value, and the first best move in [`Game::moves`] order.
    pub fn solve(&mut self, position: &G::Position) -> Result<Solution<G::Move>, Error<G::Move>> {
        self.ask(position, |query| query.solve(position))
    }

    /// Returns whether the position's value is at least `target`. This is cheaper than computing the value.
    pub fn reaches(
        &mut self,
        position: &G::Position,
        target: Score,
    ) -> Result<bool, Error<G::Move>> {
        match self.reaches_without_search(position, target) {
            Some(reaches) => Ok(reaches),
            None => self.ask(position, |query| query.reaches(position, target, 0)),
        }
    }

    /// Returns the first move in [`Game::moves`] order that is worth at least `target`, or `None` if there is no such
    /// move.
    pub fn first_move_reaching(
        &mut self,
        position: &G::Position,
        target: Score,
    ) -> Result<Option<G::Move>, Error<G::Move>> {
        self.ask(position, |query| query.first_move_reaching(position, target))
    }

    /// Returns the exact value of every legal move.
    pub fn analyze(&mut self, position: &G::Position) -> Result<Analysis<G::Move>, Error<G::Move>> {
        self.ask(position, |query| query.analyze(position))
    }

    /// Returns the principal variation: the moves to the end of the game if both players always play their first best
    /// move.
    ///
    /// If positions can repeat and best play never ends, the line stops at the first repeated position.
    pub fn best_line(&mut self, position: &G::Position) -> Result<Vec<G::Move>, Error<G::Move>> {
        self.ask(position, |query| query.best_line(position))
    }

    /// Returns how many moves the game lasts if the winner wins as fast as possible and the loser resists as long as
    /// possible. The count includes both players' moves.
    ///
    /// Both players choose only among their best moves. The winner is the player to move if the value is positive, and
    /// the opponent if it is negative. The result is `None` if the value is 0 or infinite.
    ///
    /// This can cost far more than computing the value, because [`Game::key`] and the optional methods of [`Game`] say
    /// nothing about how many moves remain.
    pub fn ends_in(&mut self, position: &G::Position) -> Result<Option<usize>, Error<G::Move>>
    where
        G::Position: Eq + Hash,
    {
        self.ask(position, |query| query.ends_in(position))
    }

    /// Returns the moves of the quickest win against the longest defence. See [`ends_in`](Self::ends_in).
    ///
    /// Ties go to the first move in [`Game::moves`] order. If the value is 0, this returns the
    /// [`best_line`](Self::best_line).
    pub fn quickest_line(&mut self, position: &G::Position) -> Result<Vec<G::Move>, Error<G::Move>>
    where
        G::Position: Eq + Hash,
    {
        self.ask(position, |query| query.quickest_line(position))
    }

    /// Computes the value of every position that is reachable from `starts`, with no pruning.
    ///
    /// The values are 64-bit integers, and a game may last any number of moves. Positions may repeat if the game
    /// implements [`Game::endless_play`]. All positions must fit in the part of the memory cap that the transposition
    /// table is not using.
    ///
    /// Values are stored by [index](Game::index_of) if the game has one, and otherwise by key. Methods that only speed
    /// up a search, such as [`Game::bounds`] and [`Game::candidates`], are ignored.
    ///
    /// If the game implements [`predecessors`](Game::predecessors) and endless play is a draw, this solves the position
    /// at every index, provided that they all fit in memory. It uses all the solver's threads, and verifies the result
    /// against the rules. In any other case the result is not verified, so a mistake in the index can cause wrong
    /// values, just as a mistake in the key can. Use [`tabulate_verified`](Self::tabulate_verified) to verify the index
    /// in those cases too.
    pub fn tabulate(
        &mut self,
        starts: impl IntoIterator<Item = G::Position>,
    ) -> Result<Tabulation<G::Key>, Error<G::Move>> {
        let mut starts = starts.into_iter().peekable();
        let Some(first) = starts.peek().cloned() else { return Ok(Tabulation::empty()) };
        self.ask_for(Purpose::Tabulation, &first, (), |query| {
            query.new_tabulation(|pass| pass.tabulate_from(&mut starts))
        })
    }

    /// Computes the value of every position that is reachable from `starts`, as [`tabulate`](Self::tabulate) does, and
    /// then verifies the result. Verification trusts only the rules and the key.
    ///
    /// If `starts` is empty, this solves every position that [`position_at`](Game::position_at) returns. The
    /// verification covers those positions, or the `starts`, and all positions that can follow them.
    ///
    /// A mistake in [`Game::index_of`] or [`Game::predecessors`] either leaves all values correct, or causes an error
    /// that names an affected position.
    ///
    /// Verification needs extra memory to store the keys of the positions that it visits. A position `p` needs no such
    /// memory if `position_at(index_of(p))` has the same key as `p`.
    ///
    /// Verification is much cheaper if `predecessors` reports each move exactly once. A 64-bit checksum then shows that
    /// the reported moves are exactly the legal moves. The checksum relies on the key's `Hash` implementation. That
    /// implementation must cover the whole key, and must distinguish finished positions from unfinished ones. There is
    /// also a second check, which does not rely on `Hash`. If the game has over 262,144 indices, the second check
    /// covers only a sample of the positions.
    #[allow(clippy::type_complexity, reason = "an alias would hide both types from the reader")]
    pub fn tabulate_verified(
        &mut self,
        starts: &[G::Position],
    ) -> Result<Tabulation<G::Key>, TabulationError<G::Position, G::Move>> {
        let first_by_index =
            || (0..self.game.index_count()).find_map(|index| self.game.position_at(index));
        let Some(first) = starts.first().cloned().or_else(first_by_index) else {
            return Ok(Tabulation::empty());
        };
        // A debug build normally checks the game for mistakes on the solver's first call. Skip that check here, because
        // verification is more thorough, and reports the position in which it found a mistake.
        let is_check_due = std::mem::replace(&mut self.is_check_due, false);
        let mut fault = None;
        let tabulation = self.ask_for(Purpose::Tabulation, &first, (), |query| {
            let tabulation = query.new_tabulation(|pass| pass.tabulate_and_verify(starts));
            fault = query.fault.take();
            tabulation
        });
        self.is_check_due = is_check_due;
        tabulation
            .map_err(|error| fault.map_or(TabulationError::Solver(error), TabulationError::Fault))
    }

    /// Returns whether the solver has tried to solve every position of the game, and exceeded the memory cap. This
    /// applies only to a game whose positions can repeat.
    ///
    /// If so, the solver can prove only short forced wins and losses. The size of the game is then the likely cause of
    /// any [`Unproven`](crate::Error::Unproven) error.
    pub fn has_too_many_positions(&self) -> bool {
        self.tabulations.mate_table.as_ref().is_some_and(|mate_table| mate_table.is_too_large)
    }

    /// Builds a [`Strategy`] that proves that the value is within `bounds`. The strategy can be verified from the rules
    /// alone. Returns `None` if the value is outside `bounds`.
    ///
    /// The strategy follows every line of play to the end of the game, even past a position whose value
    /// [`Game::bounds`] knows. All the positions in the strategy must fit in the budget's [`memory`](Budget::memory).
    /// If the budget or the memory runs out, the error reports how much of the strategy was built.
    pub fn strategy(
        &mut self,
        position: &G::Position,
        bounds: Bounds,
    ) -> Result<Option<Strategy>, Error<G::Move>>
    where
        G::Position: Eq + Hash,
    {
        let mut part = None;
        let strategy = self.ask(position, |query| query.strategy(position, bounds, &mut part));
        strategy.map_err(|error| match (error, part) {
            (Error::Unproven(so_far), _) => Error::Unproven(Unproven { strategy: part, ..so_far }),
            (Error::OutOfMemory, Some(part)) => Error::StrategyTooLarge(part),
            (error, _) => error,
        })
    }

    /// Chooses a move within the budget. Tries to solve the position first, and falls back on Monte Carlo tree search.
    ///
    /// Running out of budget is not an error. With an unlimited budget, this is equivalent to [`solve`](Self::solve).
    /// Proofs from the solver's earlier calls are reused.
    ///
    /// The move is proven to be best if the result's `best_move_at_least` equals the upper bound of its `range`.
    pub fn choose(&mut self, position: &G::Position) -> Result<Outlook<G::Move>, Error<G::Move>> {
        self.ask(position, |query| query.choose(position))
    }

    /// Searches `depth` moves deep, and evaluates the leaves with [`Game::estimate`]. An extra turn counts as a move.
    ///
    /// Estimates are clamped to [`Game::bounds`]. Whatever the solver's algorithm, this search uses one thread and no
    /// transposition table. So its result does not depend on earlier calls, and does not affect later ones.
    ///
    /// If positions can repeat, a proven best move is the quickest win or the longest defence, as in
    /// [`solve`](Self::solve).
    pub fn look_ahead(
        &mut self,
        position: &G::Position,
        depth: usize,
    ) -> Result<Outlook<G::Move>, Error<G::Move>> {
        self.ask(position, |query| query.look_ahead(position, depth))
    }

    /// Runs [`look_ahead`](Self::look_ahead) with iterative deepening, and returns the result of the deepest search
    /// that finished.
    ///
    /// Deepening stops at `max_depth`, at an exact result, or when the budget runs out. Running out of budget is an
    /// error only if the search of depth 1 did not finish.
    pub fn deepen(
        &mut self,
        position: &G::Position,
        max_depth: usize,
    ) -> Result<Outlook<G::Move>, Error<G::Move>> {
        self.ask(position, |query| query.deepen(position, max_depth))
    }

    /// Returns the moves that win soonest or delay a loss longest, as far as a search that is `depth` moves deep can
    /// tell. `value` is the position's value, which the caller must already know.
    ///
    /// - If `value` is positive, the win must be forced within `depth` moves. Otherwise the result is empty.
    /// - If `value` is negative, the loss may be more than `depth` moves away. The result is then every move that
    ///   delays the loss beyond `depth` moves.
    /// - If `value` is 0, the result is empty.
    ///
    /// Each returned move is proven to be worth at least `value`. Like [`look_ahead`](Self::look_ahead), this search
    /// uses one thread and no transposition table.
    pub fn quickest_moves(
        &mut self,
        position: &G::Position,
        value: Score,
        depth: usize,
    ) -> Result<Vec<G::Move>, Error<G::Move>> {
        self.ask(position, |query| query.quickest_moves(position, value, depth))
    }

    /// Computes the [`value`](Self::value) on one thread, and records the top `levels` levels of the search below the
    /// root.
    ///
    /// `levels` limits only the recording, not the search. If the solver has several threads, it clears its
    /// transposition table both before and after this call.
    ///
    /// Only a single depth-first search forms a tree that can be recorded. So this method uses [`Algorithm::Tuned`] in
    /// place of proof-number search, and does not search the easier variants of the position that [`Game::relaxed`]
    /// returns.
    pub fn tree(
        &mut self,
        position: &G::Position,
        levels: usize,
    ) -> Result<Tree<G>, Error<G::Move>> {
        // Only a single thread's search can be recorded, so replace the shared transposition table with an unshared
        // one.
        if self.team.is_some() {
            self.table = SearchTable::new(self.shares, None);
        }
        let game_length = std::mem::replace(&mut self.game_length, GameLength::Usual);
        let mut tree = self.record(position, levels);
        // The search hit its depth limit, but the game does not say that positions can repeat. So retry with a higher
        // limit. Clear the transposition table first, or the first attempt's results would appear in the tree as table
        // hits.
        if matches!(tree, Err(Error::TooDeep)) && !repeats(&self.game, position) {
            self.table = SearchTable::new(self.shares, None);
            self.game_length = GameLength::LongAndSearched;
            tree = self.record(position, levels);
        }
        self.game_length = game_length;
        if self.team.is_some() {
            self.clear();
        }
        tree
    }

    fn record(&mut self, position: &G::Position, levels: usize) -> Result<Tree<G>, Error<G::Move>> {
        let recorder = Recorder::new(levels, self.max_tree_nodes);
        self.ask_for(Purpose::Record, position, recorder, |query| {
            let value = query.value(position, 0)?;
            Ok(query.listener.finish(value))
        })
    }

    /// Returns the game that the solver was created with.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Returns the statistics of the last call, whether or not that call finished.
    pub fn stats(&self) -> Stats {
        let table_bytes =
            self.table.bytes() + self.grundy_values.bytes() + self.tabulations.bytes();
        Stats { table_bytes, ..self.stats }
    }

    /// Returns the limits that apply to each call.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Sets the limits for all later calls.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// Runs `calls` with a temporary `budget`, and then restores the solver's own budget.
    pub fn within<T>(&mut self, budget: Budget, calls: impl FnOnce(&mut Self) -> T) -> T {
        let own = std::mem::replace(&mut self.budget, budget);
        let answer = calls(self);
        self.budget = own;
        answer
    }

    /// Discards everything that the solver has proved, and frees the memory of its caches.
    pub fn clear(&mut self) {
        self.table = SearchTable::new(self.shares, self.team);
        self.grundy_values = GrundyValues::NONE;
        self.tabulations.clear();
    }
}

impl<G: Game> fmt::Debug for Solver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Solver"))
            .field("algorithm", &self.algorithm)
            .field("budget", &self.budget)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
