//! Solves games whose values go beyond ±10⁹.
//!
//! The alpha-beta search cannot represent such values, so this module tabulates instead: it computes the value of
//! every reachable position in 64 bits, without pruning.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use search::{Budget, Error, Game, Moves, Score, Solver, Step, Value};

use crate::game::{Move, PythonGame};
use crate::numbers::LARGEST;
use crate::position::Position;

/// The estimated memory for one entry of `WideValues::known`. The factor of 3 allows for a hash map that is half empty
/// and may be in the middle of growing.
const BYTES_PER_ENTRY: usize = 3 * size_of::<(Position, i64)>();

/// A solver for 64-bit values. It caches the values that it finds, so that later queries can reuse them.
pub struct WideValues {
    known: FxHashMap<Position, i64>,
    bytes: usize,
    max_bytes: usize,
}

/// A wrapper around the game that treats a position as terminal if its value is already known, either because the game
/// is over or because the value is cached.
///
/// The `Game` trait allows 64-bit points on moves, but not 64-bit outcomes. So each terminal position has the outcome
/// 0 here, and its real value is added to the points of the move that leads to it.
struct KnownAsTerminal<'a> {
    game: &'a PythonGame,
    values: &'a WideValues,
    /// The positions whose moves `Solver::tabulate` has asked for. Their values are copied to the cache afterwards.
    visited: RefCell<Vec<Position>>,
}

/// Returns the value of a move that scores `points` and leads to a position whose value is `next`.
fn worth(step: &Step<Position>, points: i64, next: i64) -> Result<i64, Error<Move>> {
    let sum = points.checked_add(if step.moves_again() { next } else { -next });
    sum.filter(|sum| (-LARGEST..=LARGEST).contains(sum)).ok_or(Error::ScoreOutOfRange)
}

impl WideValues {
    pub fn new(max_bytes: usize) -> Self {
        Self { known: FxHashMap::default(), bytes: 0, max_bytes }
    }

    fn look_up(&self, game: &PythonGame, position: &Position) -> Option<i64> {
        game.wide_outcome(position).or_else(|| self.known.get(position).copied())
    }

    pub fn value(
        &mut self,
        game: &PythonGame,
        position: &Position,
        budget: &Budget,
    ) -> Result<i64, Error<Move>> {
        if let Some(value) = self.look_up(game, position) {
            return Ok(value);
        }
        // Half of the memory is for the cache, and half is for `tabulate`. Empty the cache if it has outgrown its half.
        if self.bytes > self.max_bytes / 2 {
            *self = Self::new(self.max_bytes);
        }
        let view = KnownAsTerminal { game, values: self, visited: RefCell::default() };
        let mut solver =
            Solver::builder(&view).memory(self.max_bytes / 2).budget(budget.clone()).build();
        let tabulation = solver.tabulate([position.clone()])?;
        let mut found = Vec::new();
        for visited in view.visited.take() {
            if let Some(Value::Finite(value)) = tabulation.value(&&view, &visited) {
                found.push((visited, value));
            }
        }
        drop(solver);
        drop(tabulation);
        self.bytes +=
            found.iter().map(|(visited, _)| BYTES_PER_ENTRY + visited[0].bytes).sum::<usize>();
        self.known.extend(found);
        self.look_up(game, position).ok_or(Error::Contradiction)
    }

    /// Returns each move with its value for the player who makes it.
    pub fn analyze(
        &mut self,
        game: &PythonGame,
        position: &Position,
        budget: &Budget,
    ) -> Result<Vec<(Move, i64)>, Error<Move>> {
        let mut worths = Vec::new();
        for mv in game.moves(position) {
            let (step, points) = game.wide_play(position, mv);
            let next = self.value(game, step.position(), budget)?;
            worths.push((mv, worth(&step, points, next)?));
        }
        Ok(worths)
    }

    /// Returns the first of the best moves, or `None` if the game is over.
    pub fn best_move(
        &mut self,
        game: &PythonGame,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Move>, Error<Move>> {
        let worths = self.analyze(game, position, budget)?;
        // `max_by_key` returns the last of several equal maxima, so reversing gives the first best move.
        Ok(worths.into_iter().rev().max_by_key(|&(_, worth)| worth).map(|(mv, _)| mv))
    }

    pub fn best_line(
        &mut self,
        game: &PythonGame,
        start: &Position,
        budget: &Budget,
    ) -> Result<Vec<Move>, Error<Move>> {
        let mut position = start.clone();
        let mut line = Vec::new();
        while let Some(mv) = self.best_move(game, &position, budget)? {
            line.push(mv);
            position = game.play(&position, mv).into_position();
        }
        Ok(line)
    }
}

impl Game for KnownAsTerminal<'_> {
    type Position = Position;
    type Move = Move;
    type Key = Position;

    fn outcome(&self, position: &Position) -> Option<Score> {
        self.values.look_up(self.game, position).map(|_| 0)
    }

    fn moves(&self, position: &Position) -> Moves<Move> {
        self.visited.borrow_mut().push(position.clone());
        self.game.moves(position)
    }

    fn play(&self, position: &Position, mv: Move) -> Step<Position> {
        let (step, points) = self.game.wide_play(position, mv);
        let Some(next) = self.values.look_up(self.game, step.position()) else { return step };
        // If the addition saturates, the result is outside the range of valid values. `tabulate` then reports an error
        // if this move turns out to be the best.
        let rest = if step.moves_again() { next } else { -next };
        step.scoring_wide(points.saturating_add(rest))
    }

    fn key(&self, position: &Position) -> Position {
        position.clone()
    }
}
