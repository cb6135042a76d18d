//! The method for a game that is long or repeats: value every position once, and look the answers up.

mod best_moves;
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
    /// What the tables leave of the memory cap.
    pub fn free_bytes(&self) -> usize {
        let given = self.tabulations.given.as_deref().map_or(0, Tabulation::bytes);
        let near = self.tabulations.near.as_ref().map_or(0, |_| self.shares.spare);
        self.shares.all().saturating_sub(self.table.bytes() + given + near)
    }

    /// Returns the mate score if a short search finds a forced win or loss in a game that repeats. Otherwise this makes sure
    /// that `position` is tabulated, and returns `None`.
    fn value_or_mate(&mut self, position: &G::Position) -> Result<Option<Score>, Halt> {
        if self.game.outcome(position).is_some()
            || self.tabulations.holding(self.game, position).is_some()
        {
            return Ok(None);
        }
        let endless = self.game.endless_play(position);
        if endless.is_some() {
            self.tabulations
                .near
                .get_or_insert_with(|| Box::new(MateTable::new(self.shares.spare)));
        }
        match endless {
            Some(Endless::Draw) => self.tabulator().find_mate_or_tabulate(position),
            _ => self.tabulator().tabulate_from(&mut [position.clone()].into_iter()).map(|()| None),
        }
    }

    /// Discards the values found so far, runs the `pass`, and returns the new tabulation without keeping it.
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
        if let (Some(mate), Some(near)) = (self.value_or_mate(position)?, &self.tabulations.near) {
            return in_range(mate.signum() * near.wins.outcome());
        }
        let values = self.tabulations.holding(self.game, position);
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

    /// The best move in a game that repeats.
    pub fn tabulated_move(&mut self, position: &G::Position) -> Result<G::Move, Halt> {
        let game = self.game;
        let mate = self.value_or_mate(position)?;
        let best = match mate.zip(self.tabulations.near.as_deref_mut()) {
            Some((mate, near)) => MateSearch { game, near, meter: &mut self.meter }
                .first_move_worth(position, mate)?,
            None => self
                .tabulations
                .holding(game, position)
                .and_then(|values| values.best_move(game, position)),
        };
        best.ok_or(Halt::Contradiction)
    }

    /// Best play until the game is over, or a position has come back.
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

    /// The quickest win against the longest defence, in a position whose value is not 0.
    pub fn quickest_tabulated_line(&mut self, position: &G::Position) -> Result<Vec<G::Move>, Halt>
    where
        G::Position: Eq + Hash,
    {
        // In a game that repeats, the best moves are already chosen by their lengths.
        if self.game.endless_play(position).is_some() {
            return self.tabulated_line(position);
        }
        let mut at = (position.clone(), self.look_up(position)? > 0);
        let max_bytes = self.free_bytes();
        let mut lengths = Tabulation::empty();
        let mut line = Vec::new();
        let best_moves_only = BestMovesOnly {
            game: self.game,
            values: self.tabulations.holding(self.game, position).ok_or(Halt::Contradiction)?,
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
