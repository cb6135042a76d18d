//! One call to the solver, from its question to its answer or its error.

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

/// A question is a trait object here, so that `run` is not compiled again for each one.
type Question<'a, G, R> = dyn FnMut(&mut Query<'_, G, R>) -> Result<(), Halt> + 'a;

impl<G: Game> Solver<G> {
    /// Answers a `question` about `position`, by whichever method suits the game.
    #[inline]
    pub(super) fn ask<T>(
        &mut self,
        position: &G::Position,
        question: impl FnMut(&mut Query<'_, G, ()>) -> Result<T, Halt>,
    ) -> Result<T, Error<G::Move>> {
        self.ask_for(Purpose::Answer, position, (), question)
    }

    /// The same for any `purpose`, with a `listener` that follows the search.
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

    /// Chooses a method and puts the `question` to it. If the game turns out too long for that method, it chooses again.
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

    /// In a debug build, the first call that relies on the game's key checks that key and the hints.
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

    /// Records the work of a call.
    #[inline]
    fn charge(&mut self, stats: Stats) {
        self.stats = stats;
        self.budget.charge(Stats { table_bytes: self.table.bytes(), ..stats });
        if let Some(reporter) = &mut self.reporter {
            reporter.spent += stats.nodes;
        }
    }

    /// Is the value at least `target`? This answers only if the tuned search would do so at its first node.
    ///
    /// Setting up a call would double the cost of that node, which counts when there are very many easy positions.
    #[inline]
    pub(super) fn reaches_at_once(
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
