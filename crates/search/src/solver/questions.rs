//! The questions that a caller can ask.

use std::fmt;
use std::hash::Hash;

use super::answers::{Analysis, Solution};
use super::look_ahead::Outlook;
use super::query::{LongGameMethod, Query};
use super::tables::Tables;
use super::tabulator::TabulatedValues;
use super::team::TeamSetup;
use crate::algorithms::{Algorithm, ThreadState};
use crate::budget::{Budget, Meter, Stats, Watcher};
use crate::check::{CHECKS_FIRST, broken_promise};
use crate::error::{Error, Unproven};
use crate::game::{Bounds, Game, Score, in_range, is_impartial, repeats};
use crate::halt::Halt;
use crate::journal::Reporter;
use crate::strategy::Strategy;
use crate::table::{MemoryShares, Table};
use crate::tabulation::Tabulation;
use crate::tree::{Listener, Recorder, Tree};

type QueryFn<'a, G, R> = dyn FnMut(&mut Query<'_, G, R>) -> Result<(), Halt> + 'a;

/// Answers questions about the positions of one game, and remembers what it proves.
///
/// Every method that searches returns an [`Error`] if the budget runs out or the rules are broken.
pub struct Solver<G: Game> {
    pub(crate) game: G,
    pub(crate) algorithm: Algorithm,
    pub(crate) max_tree_nodes: usize,
    pub(crate) tables: Tables<G>,
    /// In place of the table, for a game that is long or repeats.
    pub(crate) values: TabulatedValues<G::Key>,
    /// For sums of games, what is known of the Grundy values of their parts.
    pub(crate) grundy_values: Option<Box<Table<G::Key>>>,
    pub(crate) depth: LongGameMethod,
    /// Has the next call to check the key and the hints first?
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
        match self.settled(position, target) {
            Some(reaches) => Ok(reaches),
            None => self.ask(position, |query| query.reaches(position, target, 0)),
        }
    }

    /// The answer, if the tuned search would take it from `bounds` or the table at its first node. Setting a search up costs
    /// as much again, which counts when there are very many easy positions.
    #[inline]
    fn settled(&mut self, position: &G::Position, target: Score) -> Option<bool> {
        let Self { game, budget, .. } = &*self;
        let is_plain = self.algorithm == Algorithm::Tuned
            && self.depth == LongGameMethod::Usual
            && !(CHECKS_FIRST && self.is_check_due);
        if !is_plain
            || budget.is_limited()
            || budget.is_cancelled()
            || game.outcome(position).is_some()
            || repeats(game, position)
        {
            return None;
        }
        let hinted = game.bounds(position).consistent().ok()?.settles(target);
        let bound = hinted.or_else(|| self.tables.get(&game.key(position)).settles(target))?;
        let reaches = in_range(bound).ok()? >= target;
        self.stats = Stats { nodes: 1, table_hits: hinted.is_none().into(), ..Stats::default() };
        self.budget.charge(Stats { table_bytes: self.tables.bytes(), ..self.stats });
        self.reporter.iter_mut().for_each(|reporter| reporter.spent += 1);
        Some(reaches)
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
    /// Values have 64 bits, play may be of any length, and it may repeat if [`Game::endless_play`] says so. It uses the
    /// key or [the index](Game::index_of), and no hint but [`predecessors`](Game::predecessors). Only with those does it use several threads. All positions are held at once, in what the table
    /// leaves of the memory cap.
    pub fn tabulate(
        &mut self,
        starts: impl IntoIterator<Item = G::Position>,
    ) -> Result<Tabulation<G::Key>, Error<G::Move>> {
        let mut starts = starts.into_iter().peekable();
        let Some(first) = starts.peek().cloned() else { return Ok(Tabulation::new()) };
        self.values.found = None;
        // Its errors are final, so they are no reason to try another way.
        let depth = std::mem::replace(&mut self.depth, LongGameMethod::Deep { has_cycle: false });
        let given = self.values.given.take();
        let listed = self.ask(&first, |query| query.pass().all(&mut starts));
        self.depth = depth;
        self.values.given = given;
        let found = self.values.found.take();
        listed.map(|()| found.map_or_else(Tabulation::new, |found| *found))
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
            self.tables = Tables::new(self.shares, None);
        }
        let depth = std::mem::replace(&mut self.depth, LongGameMethod::Usual);
        let mut tree = self.record(position, levels);
        // The game is long and no cycle was found. The proofs of the first try would show in the record as table hits.
        if matches!(tree, Err(Error::TooDeep)) && !repeats(&self.game, position) {
            self.tables = Tables::new(self.shares, None);
            self.depth = LongGameMethod::Deep { has_cycle: false };
            tree = self.record(position, levels);
        }
        self.depth = depth;
        if self.team.is_some() {
            self.clear();
        }
        tree
    }

    fn record(&mut self, position: &G::Position, levels: usize) -> Result<Tree<G>, Error<G::Move>> {
        let recorder = Recorder::new(levels, self.max_tree_nodes);
        let mut tree = None;
        self.run(position, recorder, false, &mut |query| {
            query.value(position, 0).map(|value| tree = Some(query.listener.finish(value)))
        })?;
        Ok(tree.expect("the search was recorded"))
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The work of the last call, whether or not it finished.
    pub fn stats(&self) -> Stats {
        let tabulated = self.values.bytes() + self.grundy_values.as_deref().map_or(0, Table::bytes);
        Stats { table_bytes: self.tables.bytes() + tabulated, ..self.stats }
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
        self.values.found = None;
        self.values.near = None;
        self.grundy_values = None;
        self.tables = Tables::new(self.shares, self.team);
    }

    #[inline]
    fn is_given(&self, position: &G::Position) -> bool {
        self.values.given.as_ref().is_some_and(|given| given.value(&self.game, position).is_some())
    }

    /// Answers a `question` about `position`.
    #[inline]
    pub(super) fn ask<T>(
        &mut self,
        position: &G::Position,
        mut question: impl FnMut(&mut Query<'_, G, ()>) -> Result<T, Halt>,
    ) -> Result<T, Error<G::Move>> {
        let mut answer = None;
        self.run(position, (), false, &mut |query| {
            question(query).map(|found| answer = Some(found))
        })?;
        Ok(answer.expect("the question was answered"))
    }

    /// A key has one entry in a table, so Grundy values need a table of their own. Whichever of the two is in use may
    /// fill the cap, and the other is kept only while it is small.
    #[inline]
    fn make_room(&mut self, for_grundy_values: bool) {
        if for_grundy_values {
            let table = self.grundy_values.take();
            if self.stats().table_bytes > self.shares.spare {
                self.clear();
            }
            let shares = MemoryShares::for_proofs(self.shares.all() - self.shares.spare);
            self.grundy_values = Some(table.unwrap_or_else(|| Box::new(Table::new(shares))));
        } else {
            self.grundy_values.take_if(|table| table.bytes() > self.shares.spare);
        }
    }

    /// Sets up a query, and runs the `question` on it. That is a trait object, so that this is not compiled again for each.
    /// A question that `is_sum` needs the table of Grundy values.
    pub(super) fn run<R: Listener<G>>(
        &mut self,
        position: &G::Position,
        listener: R,
        is_sum: bool,
        question: &mut QueryFn<'_, G, R>,
    ) -> Result<(), Error<G::Move>> {
        if CHECKS_FIRST
            && self.is_check_due
            && !matches!(self.algorithm, Algorithm::Minimax | Algorithm::AlphaBeta)
        {
            broken_promise(&self.game, position, &self.budget).map_or(Ok(()), Err)?;
            self.is_check_due = false;
        }
        let adds_up = self.algorithm == Algorithm::Tuned
            && !R::RECORDS
            && self.reporter.is_none()
            && self.game.win() == Some(1)
            && is_impartial(&self.game, position);
        self.make_room(adds_up || is_sum);
        let repeats = repeats(&self.game, position);
        let may_tabulate = self.algorithm.is_hinted() && !R::RECORDS;
        let depth = match self.depth {
            _ if may_tabulate && (repeats || self.is_given(position)) => LongGameMethod::Tabulated,
            _ if repeats => LongGameMethod::Usual,
            depth => depth,
        };
        let mut query = Query {
            game: &self.game,
            algorithm: self.algorithm,
            tables: &mut self.tables,
            values: &mut self.values,
            grundy_values: self.grundy_values.as_deref_mut().filter(|_| adds_up || is_sum),
            root: position,
            thread_state: ThreadState::new(
                self.shares.recent / self.team.map_or(1, TeamSetup::threads),
                self.reporter.clone(),
            ),
            helpers: Vec::new(),
            depth,
            shares: self.shares,
            meter: Meter::new(&self.budget, depth.longest_line(), self.watcher.as_deref_mut()),
            listener,
            best: None,
        };
        query.meter.stack.cap = self.shares.all();
        let answer = loop {
            match question(&mut query) {
                Err(halt) if !repeats && query.finds_cycle(halt, may_tabulate && !is_sum) => {
                    self.depth = LongGameMethod::Usual;
                    break Err(Halt::Cycle);
                }
                // A recording cannot start again.
                Err(halt)
                    if !repeats && !R::RECORDS && query.tries_next_method(halt, may_tabulate) =>
                {
                    self.depth = query.depth;
                }
                Err(Halt::TooDeep | Halt::OutOfStack)
                    if query.depth == (LongGameMethod::Deep { has_cycle: true }) =>
                {
                    break Err(Halt::Cycle);
                }
                // The value is proven, and only the rest of the answer is out of reach.
                Err(Halt::TooManyPositions) if query.meter.range.value().is_some() => {
                    break Err(Halt::Budget);
                }
                answer => break answer,
            }
        };
        self.stats = query.meter.stats;
        self.budget.charge(Stats { table_bytes: query.tables.bytes(), ..self.stats });
        self.reporter.iter_mut().for_each(|reporter| reporter.spent += self.stats.nodes);
        answer.map_err(|halt| halt.into_error(|| query.so_far(position)))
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
