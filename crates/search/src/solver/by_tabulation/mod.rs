//! Solves a game by *tabulation*: computes the value of every reachable position once, and then looks up the answers.
//! The solver uses this method if positions can repeat, or if lines of play are too long to search.
//!
//! If the game counts endless play as a draw, the solver first tries a *mate search*: a depth-limited search for a
//! forced win or loss. That search returns a *mate score*, which is positive for a win and negative for a loss. Its
//! magnitude encodes the number of moves until the game ends.

mod best_moves;
mod spot_check;
mod state;
mod tabulator;

use std::hash::Hash;

use best_moves::BestMovesOnly;
use rustc_hash::FxHashSet;
pub(super) use state::Tabulations;
pub(super) use tabulator::Tabulator;

use super::query::Query;
use crate::game::{Bounds, Endless, Game, INFINITY, Score, in_range};
use crate::halt::Halt;
use crate::heap::heap_bytes;
use crate::tabulation::{MateSearch, MateTable, Tabulation, Value};

impl<'a, G: Game, R> Query<'a, G, R> {
    /// Returns the number of bytes that a new tabulation may use: the memory cap, minus what is already taken. Memory
    /// is taken by the transposition table, the caller's tabulation, and the mate search's reserved share.
    pub fn free_bytes(&self) -> usize {
        let mate_bytes = self.tabulations.mate_table.as_ref().map_or(0, |_| self.shares.spare);
        self.shares.all().saturating_sub(self.table.bytes() + mate_bytes)
    }

    /// Solves `position`, unless it is finished or its value is already in a tabulation.
    ///
    /// Returns the mate score if the mate search finds a forced win or loss. `None` means that the value is available
    /// from `Game::outcome` or from a tabulation.
    #[inline]
    fn value_or_mate(&mut self, position: &G::Position) -> Result<Option<Score>, Halt> {
        if self.game.outcome(position).is_some() {
            return Ok(None);
        }
        if self.tabulations.containing(self.game, position).is_some() {
            self.spot_check(position)?;
            return Ok(None);
        }
        let endless = self.game.endless_play(position);
        if endless.is_some() {
            self.tabulations
                .mate_table
                .get_or_insert_with(|| Box::new(MateTable::new(self.shares.spare)));
        }
        match endless {
            Some(Endless::Draw) => self.tabulator().find_mate_or_tabulate(position),
            _ => self.tabulator().tabulate_from(&mut [position.clone()].into_iter()).map(|()| None),
        }
    }

    /// Discards the tabulation that the solver computed earlier, and calls `pass` to compute a new one. Returns the new
    /// tabulation, which the solver does not keep.
    pub fn new_tabulation(
        &mut self,
        pass: impl FnOnce(&mut Tabulator<'_, 'a, G>) -> Result<(), Halt>,
    ) -> Result<Tabulation<G::Key>, Halt> {
        self.tabulations.found = None;
        let result = pass(&mut self.tabulator());
        let found = self.tabulations.found.take();
        result?;
        Ok(found.map_or_else(Tabulation::empty, |found| *found))
    }

    fn tabulator(&mut self) -> Tabulator<'_, 'a, G> {
        let max_bytes = self.free_bytes();
        let threads = self.table.threads();
        let Self { game, root, ref mut tabulations, ref mut meter, ref mut fault, .. } = *self;
        Tabulator { game, root, tabulations, threads, max_bytes, meter, fault }
    }

    fn look_up(&mut self, position: &G::Position) -> Result<Score, Halt> {
        if let Some(outcome) = self.game.outcome(position) {
            return in_range(outcome);
        }
        if let (Some(mate), Some(mate_table)) =
            (self.value_or_mate(position)?, &self.tabulations.mate_table)
        {
            return in_range(mate.signum() * mate_table.wins.outcome());
        }
        let values = self.tabulations.containing(self.game, position);
        match values
            .and_then(|values| values.value(self.game, position))
            .ok_or(Halt::Contradiction)?
        {
            Value::Finite(value) => in_range(value.try_into().or(Err(Halt::ScoreOutOfRange))?),
            Value::Infinity => Ok(INFINITY),
            Value::NegativeInfinity => Ok(-INFINITY),
        }
    }

    pub fn tabulated_value(&mut self, position: &G::Position, ply: usize) -> Result<Score, Halt> {
        let value = self.look_up(position)?;
        self.narrow_root_range(Bounds::exact(value), ply)?;
        Ok(value)
    }

    /// Returns the best move in a game whose positions can repeat.
    pub fn tabulated_move(&mut self, position: &G::Position) -> Result<G::Move, Halt> {
        let game = self.game;
        let mate = self.value_or_mate(position)?;
        let best = match mate.zip(self.tabulations.mate_table.as_deref_mut()) {
            Some((mate, mate_table)) => MateSearch { game, mate_table, meter: &mut self.meter }
                .first_move_worth(position, mate)?,
            None => self
                .tabulations
                .containing(game, position)
                .and_then(|values| values.best_move(game, position)),
        };
        best.ok_or(Halt::Contradiction)
    }

    /// Returns the principal variation. It stops at the end of the game, or at the first position whose key has already
    /// occurred in the variation.
    pub fn tabulated_line(&mut self, position: &G::Position) -> Result<Vec<G::Move>, Halt> {
        let game = self.game;
        let mut position = position.clone();
        let mut line = Vec::new();
        let mut seen = FxHashSet::default();
        let mut seen_bytes = 0;
        while game.outcome(&position).is_none() && seen.insert(game.key(&position)) {
            let mv = self.tabulated_move(&position)?;
            seen_bytes += heap_bytes(&game.key(&position));
            let found_bytes = self.tabulations.found.as_deref().map_or(0, Tabulation::bytes);
            if seen_bytes > self.free_bytes().saturating_sub(found_bytes) {
                return Err(Halt::OutOfStack);
            }
            position = game.play(&position, mv).position;
            line.push(mv);
        }
        Ok(line)
    }

    /// Returns the line of play in which the winner wins as fast as possible and the loser resists as long as possible.
    /// The value of `position` must not be 0.
    pub fn quickest_tabulated_line(&mut self, position: &G::Position) -> Result<Vec<G::Move>, Halt>
    where
        G::Position: Eq + Hash,
    {
        // If positions can repeat, `tabulated_move` already picks the quickest win or the longest defence.
        if self.game.endless_play(position).is_some() {
            return self.tabulated_line(position);
        }
        let mut at = (position.clone(), self.look_up(position)? > 0);
        let max_bytes = self.free_bytes();
        let mut lengths = Tabulation::empty();
        let mut line = Vec::new();
        let best_moves_only = BestMovesOnly {
            game: self.game,
            values: self.tabulations.containing(self.game, position).ok_or(Halt::Contradiction)?,
        };
        lengths
            .extend(
                &best_moves_only,
                &mut [at.clone()].into_iter(),
                max_bytes.saturating_sub(best_moves_only.values.bytes()),
                &mut self.meter,
            )
            .map_err(|halt| if halt == Halt::NoMoves { Halt::TooDeep } else { halt })?;
        while let Some(mv) = lengths.best_move(&best_moves_only, &at) {
            at = best_moves_only.play(&at, mv).position;
            line.push(mv);
        }
        Ok(line)
    }
}
