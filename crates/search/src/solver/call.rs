//! Runs one call to a public method of the solver. This module creates the call's state (a `Query`), picks a solving
//! method, and converts the internal error type `Halt` to the public `Error`.

use super::by_search::TeamSetup;
use super::method::{GameLength, Method, Purpose};
use super::query::Query;
use super::questions::Solver;
use crate::algorithms::{Algorithm, ThreadState, probe};
use crate::budget::{Meter, Stats};
use crate::check::{CHECKS_FIRST, broken_promise};
use crate::error::Error;
use crate::game::{Game, Score, in_range, repeats};
use crate::halt::Halt;
use crate::tree::{Listener, Source};

/// The closure that computes a call's answer. It is a trait object so that `run` is not compiled again for each
/// closure.
type Question<'a, G, R> = dyn FnMut(&mut Query<'_, G, R>) -> Result<(), Halt> + 'a;

impl<G: Game> Solver<G> {
    /// Runs one call to the solver. Creates a `Query` whose root is `position`, picks the solving method that suits the
    /// game, and passes the `Query` to the closure `question`, which computes the result.
    #[inline]
    pub(super) fn ask<T>(
        &mut self,
        position: &G::Position,
        question: impl FnMut(&mut Query<'_, G, ()>) -> Result<T, Halt>,
    ) -> Result<T, Error<G::Move>> {
        self.ask_for(Purpose::Answer, position, (), question)
    }

    /// Works like `ask`, with two more parameters. `purpose` restricts the choice of solving method, and `listener`
    /// observes the search.
    #[inline]
    pub(super) fn ask_for<T, R: Listener<G>>(
        &mut self,
        purpose: Purpose,
        position: &G::Position,
        listener: R,
        mut question: impl FnMut(&mut Query<'_, G, R>) -> Result<T, Halt>,
    ) -> Result<T, Error<G::Move>> {
        let mut answer = None;
        self.run(purpose, position, listener, &mut |query| {
            answer = Some(question(query)?);
            Ok(())
        })?;
        Ok(answer.expect("the question was answered"))
    }

    /// Chooses a solving method, and calls the closure `question`. If the game turns out to be too long or too large
    /// for that method, this chooses again and retries.
    fn run<R: Listener<G>>(
        &mut self,
        purpose: Purpose,
        position: &G::Position,
        listener: R,
        question: &mut Question<'_, G, R>,
    ) -> Result<(), Error<G::Move>> {
        self.check_game_once(position)?;
        let mut query = self.new_query(purpose, position, listener);
        let result = loop {
            query.choose_method();
            let Err(halt) = question(&mut query) else { break Ok(()) };
            if let Err(halt) = query.recover_from(halt) {
                break Err(match query.fault.take() {
                    Some(fault) => fault.error,
                    None => halt.into_error(|| query.so_far(position)),
                });
            }
        };
        let stats = query.meter.stats;
        drop(query);
        self.charge(stats);
        result
    }

    #[inline(always)]
    fn new_query<'a, R>(
        &'a mut self,
        purpose: Purpose,
        root: &'a G::Position,
        listener: R,
    ) -> Query<'a, G, R> {
        let threads = self.team.map_or(1, TeamSetup::threads);
        let mut meter = Meter::new(&self.budget, 0, self.watcher.as_deref_mut());
        meter.stack.cap = self.shares.all();
        Query {
            game: &self.game,
            root,
            purpose,
            method: Method::Search,
            algorithm: self.algorithm,
            game_length: &mut self.game_length,
            table: &mut self.table,
            grundy_values: &mut self.grundy_values,
            tabulations: &mut self.tabulations,
            thread_state: ThreadState::new(self.shares.recent / threads, self.reporter.clone()),
            helpers: Vec::new(),
            shares: self.shares,
            meter,
            listener,
            best: None,
            fault: None,
        }
    }

    /// Briefly checks that the game's key and hints (the optional methods of `Game`) are correct. The check runs only
    /// in a debug build, on the first call to the solver. It is skipped if the solver's algorithm does not use the key.
    #[inline]
    fn check_game_once(&mut self, position: &G::Position) -> Result<(), Error<G::Move>> {
        let uses_key = !matches!(self.algorithm, Algorithm::Minimax | Algorithm::AlphaBeta);
        if CHECKS_FIRST && self.is_check_due && uses_key {
            if let Some(error) = broken_promise(&self.game, position, &self.budget) {
                return Err(error);
            }
            self.is_check_due = false;
        }
        Ok(())
    }

    /// Saves the statistics of a finished call, and charges them to the budget. Also adds the call's nodes to the total
    /// in `reporter`, which uses that total to decide which proofs are expensive enough to report.
    #[inline]
    fn charge(&mut self, stats: Stats) {
        self.stats = stats;
        self.budget.charge(Stats { table_bytes: self.table.bytes(), ..stats });
        if let Some(reporter) = &mut self.reporter {
            reporter.spent += stats.nodes;
        }
    }

    /// Tries to decide whether the value is at least `target`, using only `Game::outcome`, `Game::bounds` and the
    /// transposition table. Returns `None` if the caller has to set up a `Query` instead.
    ///
    /// This fast path matters when a caller asks about very many easy positions, because setting up a `Query` would
    /// double the time for each position.
    #[inline]
    pub(super) fn reaches_without_search(
        &mut self,
        position: &G::Position,
        target: Score,
    ) -> Option<bool> {
        let needs_a_call = self.algorithm != Algorithm::Tuned
            || self.game_length != GameLength::Usual
            || CHECKS_FIRST && self.is_check_due
            || self.budget.is_limited()
            || self.budget.is_cancelled()
            || repeats(&self.game, position);
        if needs_a_call {
            return None;
        }
        let (bound, source) = match probe(&self.game, position, target).ok()? {
            Some(settled) => settled,
            None => (self.table.get(&self.game.key(position)).settles(target)?, Source::Table),
        };
        let reaches = in_range(bound).ok()? >= target;
        self.charge(Stats {
            nodes: 1,
            table_hits: (source == Source::Table).into(),
            ..Stats::default()
        });
        Some(reaches)
    }
}
