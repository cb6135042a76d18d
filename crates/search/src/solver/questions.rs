//! The questions that a caller can ask.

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

/// Answers questions about the positions of one game, and remembers what it proves.
///
/// Every method that searches returns an [`Error`] if the budget runs out or the rules are broken.
pub struct Solver<G: Game> {
    pub(crate) game: G,
    pub(crate) algorithm: Algorithm,
    pub(crate) max_tree_nodes: usize,
    /// What each of the three methods has proved so far.
    pub(crate) table: SearchTable<G>,
    pub(crate) grundy_values: GrundyValues<G::Key>,
    pub(crate) tabulations: Tabulations<G::Key>,
    pub(crate) game_length: GameLength,
    /// Must the next call first check the key and the hints?
    pub(crate) is_check_due: bool,
    pub(crate) shares: MemoryShares,
    pub(crate) team: Option<TeamSetup<G>>,
    pub(crate) budget: Budget,
    pub(crate) watcher: Option<Box<Watcher>>,
    pub(crate) reporter: Option<Reporter<G>>,
    pub(crate) stats: Stats,
}

impl<G: Game> Solver<G> {
    /// The value for the player to move. Where [endless play](crate::Endless::Win) is infinite, that is ±`Score::MAX`.
    pub fn value(&mut self, position: &G::Position) -> Result<Score, Error<G::Move>> {
        self.ask(position, |query| query.value(position, 0))
    }

    /// The value and the first best move.
    pub fn solve(&mut self, position: &G::Position) -> Result<Solution<G::Move>, Error<G::Move>> {
        self.ask(position, |query| query.solve(position))
    }

    /// Is the value at least `target`? This is cheaper than the value.
    pub fn reaches(
        &mut self,
        position: &G::Position,
        target: Score,
    ) -> Result<bool, Error<G::Move>> {
        match self.reaches_at_once(position, target) {
            Some(reaches) => Ok(reaches),
            None => self.ask(position, |query| query.reaches(position, target, 0)),
        }
    }

    /// The first move in [`Game::moves`] order that is worth at least `target`, if any is.
    pub fn first_move_reaching(
        &mut self,
        position: &G::Position,
        target: Score,
    ) -> Result<Option<G::Move>, Error<G::Move>> {
        self.ask(position, |query| query.first_move_reaching(position, target))
    }

    /// What every move is worth.
    pub fn analyze(&mut self, position: &G::Position) -> Result<Analysis<G::Move>, Error<G::Move>> {
        self.ask(position, |query| query.analyze(position))
    }

    /// The moves to the end of the game when both players always take their first best move.
    ///
    /// If the game repeats and best play never ends, the line stops when a position has come back.
    pub fn best_line(&mut self, position: &G::Position) -> Result<Vec<G::Move>, Error<G::Move>> {
        self.ask(position, |query| query.best_line(position))
    }

    /// The moves of both players to the end, when the winner hurries and the loser holds out.
    ///
    /// Both keep to best moves. The winner is whoever the value favours, so a value of 0 has `None`. Keys and
    /// hints say nothing of length, so this can cost far more than the value.
    pub fn ends_in(&mut self, position: &G::Position) -> Result<Option<usize>, Error<G::Move>>
    where
        G::Position: Eq + Hash,
    {
        self.ask(position, |query| query.ends_in(position))
    }

    /// A line of that length: the quickest win against the longest defence, with ties to the first move.
    ///
    /// Where the value is 0, it is the [`best_line`](Self::best_line).
    pub fn quickest_line(&mut self, position: &G::Position) -> Result<Vec<G::Move>, Error<G::Move>>
    where
        G::Position: Eq + Hash,
    {
        self.ask(position, |query| query.quickest_line(position))
    }

    /// Values every position that can follow any of the `starts`, once each and with no pruning.
    ///
    /// Values have 64 bits, play may be of any length, and it may repeat if [`Game::endless_play`] says so. All positions
    /// are held at once, in what the transposition table leaves of the memory cap.
    ///
    /// It uses the key or [the index](Game::index_of), and no hint but [`predecessors`](Game::predecessors). With those
    /// it values every index, on all the solver's threads, and verifies each entry by the rules. Without them an index is
    /// trusted as a key is; [`tabulate_verified`](Self::tabulate_verified) checks that too.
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

    /// Does what [`tabulate`](Self::tabulate) does, but trusts nothing except the rules and the key. With no `starts`, it
    /// values every position that [`position_at`](Game::position_at) gives.
    ///
    /// If the index or the predecessors are wrong, either the values are right all the same, or the error names a position
    /// at fault. The check keeps the key of each position, unless `position_at` gives one with the same key for its index.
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
        // This checks more than the first call of a debug build does, and names the position.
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

    /// Has a game that repeats turned out to have more positions than the memory cap holds? Only a near win or loss can
    /// then be proven, so that is the likely cause if a call ends [`Unproven`](crate::Error::Unproven).
    pub fn has_too_many_positions(&self) -> bool {
        self.tabulations.near.as_ref().is_some_and(|near| near.is_too_large)
    }

    /// A proof that the value lies within `bounds`, which the rules alone can verify; `None` if it does not.
    ///
    /// The strategy plays every game to its end, whatever the hints know, and keeps its positions
    /// within the budget's [`memory`](Budget::memory). If it is cut short, the error says how far it
    /// came.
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

    /// A move within the budget: proven if a proof is near, and otherwise a guess by Monte Carlo tree search.
    ///
    /// It uses what the solver has proved before, and with no limit it is [`solve`](Self::solve). Running out of
    /// budget is no error. The move is proven best if its `best_move_at_least` is the upper end of the `range`.
    pub fn choose(&mut self, position: &G::Position) -> Result<Outlook<G::Move>, Error<G::Move>> {
        self.ask(position, |query| query.choose(position))
    }

    /// Minimax to `depth` moves, extra turns counted, ending on [`Game::estimate`].
    ///
    /// Estimates are clamped to [`Game::bounds`]. The search uses one thread and no table, whatever
    /// the algorithm, so its result does not depend on earlier calls and does not affect later ones.
    /// In a game that repeats, a proven best move is the quickest win or the longest defence, as in [`solve`](Self::solve).
    pub fn look_ahead(
        &mut self,
        position: &G::Position,
        depth: usize,
    ) -> Result<Outlook<G::Move>, Error<G::Move>> {
        self.ask(position, |query| query.look_ahead(position, depth))
    }

    /// Looks ahead one move, then two, and so on, and returns the deepest look that it finished.
    ///
    /// It stops at `max_depth`, at an exact result, or when the budget runs out. That is an error
    /// only if not even one move deep was finished.
    pub fn deepen(
        &mut self,
        position: &G::Position,
        max_depth: usize,
    ) -> Result<Outlook<G::Move>, Error<G::Move>> {
        self.ask(position, |query| query.deepen(position, max_depth))
    }

    /// The moves that win soonest or lose latest in a position of this `value`, as far as `depth` moves show.
    ///
    /// Each is proven to be worth at least `value`. A winner has none unless the game ends within the depth. A loser who can
    /// outlast the depth has all the moves that do. A value of 0 has none. It searches as [`look_ahead`](Self::look_ahead) does.
    pub fn quickest_moves(
        &mut self,
        position: &G::Position,
        value: Score,
        depth: usize,
    ) -> Result<Vec<G::Move>, Error<G::Move>> {
        self.ask(position, |query| query.quickest_moves(position, value, depth))
    }

    /// Searches as [`value`](Self::value) does, on one thread, and records the top of the search.
    ///
    /// `levels` limits what is recorded below the root, not what is searched. A solver with
    /// several threads starts this search, and the next, from an empty table. Only a depth-first search
    /// has a tree, so in place of a proof-number search this records the tuned one, with no turns taken.
    pub fn tree(
        &mut self,
        position: &G::Position,
        levels: usize,
    ) -> Result<Tree<G>, Error<G::Move>> {
        // A record is of one thread's search, so a team makes way for one thread with its own table.
        if self.team.is_some() {
            self.table = SearchTable::new(self.shares, None);
        }
        let game_length = std::mem::replace(&mut self.game_length, GameLength::Usual);
        let mut tree = self.record(position, levels);
        // The game is long and no cycle was found. The proofs of the first try would show in the record as table hits.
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

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The work of the last call, whether or not it finished.
    pub fn stats(&self) -> Stats {
        let table_bytes =
            self.table.bytes() + self.grundy_values.bytes() + self.tabulations.bytes();
        Stats { table_bytes, ..self.stats }
    }

    /// The limits on each call.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Limits each call from now on.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// Makes some calls with another budget.
    pub fn within<T>(&mut self, budget: Budget, calls: impl FnOnce(&mut Self) -> T) -> T {
        let own = std::mem::replace(&mut self.budget, budget);
        let answer = calls(self);
        self.budget = own;
        answer
    }

    /// Forgets all that was proved, and frees the table.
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
