//! Implements the solver's public methods in terms of two basic operations. `value` finds a position's value, and
//! `test` decides whether that value is at least a target. Both pass the work on to the chosen solving `Method`.
//!
//! This module breaks ties between equally good moves, by taking the first in `Game::moves` order. So the returned move
//! does not depend on the game's move ordering or other hints, on the transposition table, or on the number of threads.

use super::answers::{Analysis, Solution};
use super::by_parts::GrundyValues;
use super::by_search::{SearchTable, clamp_target};
use super::by_tabulation::Tabulations;
use super::method::{GameLength, Method, Purpose};
use crate::algorithms::{Algorithm, ProvenMove, ThreadState};
use crate::budget::{Meter, Recursive, Stack};
use crate::check::Fault;
use crate::game::{Bounds, Game, INFINITY, Score, Step, in_range, non_empty, repeats};
use crate::halt::Halt;
use crate::transposition::MemoryShares;
use crate::tree::Listener;

/// The state of one call to the solver. In its methods, `ply` is the number of moves from `root`.
pub(super) struct Query<'a, G: Game, R> {
    pub game: &'a G,
    /// The position that was asked about.
    pub root: &'a G::Position,
    pub purpose: Purpose,
    pub method: Method,
    pub algorithm: Algorithm,
    pub game_length: &'a mut GameLength,
    /// The transposition table. Each of the three solving methods has a cache that outlives the call: `table`,
    /// `grundy_values` or `tabulations`.
    pub table: &'a mut SearchTable<G>,
    pub grundy_values: &'a mut GrundyValues<G::Key>,
    pub tabulations: &'a mut Tabulations<G::Key>,
    /// The calling thread's search state, such as its learned move ordering. This lasts only for the call.
    pub thread_state: ThreadState<G>,
    /// The search states of the helper threads. This is empty until the helper threads first run.
    pub helpers: Vec<ThreadState<G>>,
    pub shares: MemoryShares,
    pub meter: Meter<'a>,
    pub listener: R,
    /// The root move with the highest proven lower bound so far.
    pub best: Option<ProvenMove<G::Move>>,
    /// If the call stops with `Halt::BrokenHint`, this describes which method of the game is wrong, and in which
    /// position.
    pub fault: Option<Box<Fault<G::Position, G::Move>>>,
}

impl<G: Game, R> Recursive for Query<'_, G, R> {
    fn stack(&mut self) -> &mut Stack {
        &mut self.meter.stack
    }

    fn reserve(&mut self, stack_bytes: usize) -> usize {
        (self.table.bytes() + self.tabulations.bytes()).saturating_add(stack_bytes)
    }
}

impl<G: Game, R: Listener<G>> Query<'_, G, R> {
    pub fn value(&mut self, position: &G::Position, ply: usize) -> Result<Score, Halt> {
        match self.method {
            Method::Search | Method::AddParts => self.value_by_tests(position, ply),
            Method::Tabulate => self.tabulated_value(position, ply),
        }
    }

    /// Tests whether the value is at least `target`. A result at or above `target` is a lower bound on the value, and a
    /// result below `target` is an upper bound.
    #[inline]
    pub fn test(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Score, Halt> {
        match self.method {
            Method::Search => self.search(position, (target - 1, target), ply),
            Method::AddParts => self.test_by_parts(position, target, ply),
            Method::Tabulate => self.tabulated_value(position, ply),
        }
    }

    /// Returns whether the best move must be the quickest win or the longest defence.
    ///
    /// This matters if positions can repeat, because a player who picks just any winning move might go round a cycle
    /// for ever. Only `Method::Tabulate`, which solves every reachable position, knows how many moves a win takes.
    fn ranks_moves_by_length(&self, position: &G::Position) -> bool {
        self.method == Method::Tabulate && repeats(self.game, position)
    }

    #[inline]
    pub fn reaches(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<bool, Halt> {
        let target = clamp_target(target);
        Ok(self.test(position, target, ply)? >= target)
    }

    pub fn solve(&mut self, position: &G::Position) -> Result<Solution<G::Move>, Halt> {
        let value = self.value(position, 0)?;
        let best_move = match self.algorithm {
            _ if self.game.outcome(position).is_some() => None,
            _ if self.ranks_moves_by_length(position) => Some(self.tabulated_move(position)?),
            algorithm if algorithm.is_hinted() => Some(self.first_move_worth(position, value, 0)?),
            // An algorithm without hints searches in `Game::moves` order, and breaks ties in favour of the earlier
            // move. So `self.best` is already the first best move.
            _ => self.best.map(|(mv, _)| mv),
        };
        Ok(Solution { value, best_move })
    }

    pub fn first_move_reaching(
        &mut self,
        position: &G::Position,
        target: Score,
    ) -> Result<Option<G::Move>, Halt> {
        if self.game.outcome(position).is_some() {
            return Ok(None);
        }
        let target = clamp_target(target);
        if !self.algorithm.is_hinted() {
            self.meter.visit(0)?;
            return self.scan(position, target, 0);
        }
        // First test the position as a whole. If no move reaches the target, `reaches` finds that out faster than
        // `scan` would, because `reaches` tries only `Game::candidates`.
        if !self.reaches(position, target, 0)? {
            return Ok(None);
        }
        self.first_move_worth(position, target, 0).map(Some)
    }

    pub fn analyze(&mut self, position: &G::Position) -> Result<Analysis<G::Move>, Halt> {
        if self.game.outcome(position).is_some() {
            return Ok(Analysis { value: self.value(position, 0)?, moves: Vec::new() });
        }
        self.meter.visit(0)?;
        if self.method == Method::Tabulate {
            // First solve all positions that are reachable from the root. They include the position after each move, so
            // the loop below does not have to solve those one at a time.
            self.tabulated_value(position, 0)?;
        }
        let mut analysis = Analysis { value: -INFINITY, moves: Vec::new() };
        let moves = non_empty(self.game.moves(position))?;
        for (index, &mv) in moves.iter().enumerate() {
            self.meter.note_moves(0, index, moves.len());
            let step = self.game.play(position, mv);
            let value = worth(&step, self.value(&step.position, 1)?)?;
            self.improve(Some((mv, value)))?;
            analysis.value = analysis.value.max(value);
            analysis.moves.push((mv, value));
        }
        Ok(analysis)
    }

    pub fn best_line(&mut self, position: &G::Position) -> Result<Vec<G::Move>, Halt> {
        if self.ranks_moves_by_length(position) {
            return self.tabulated_line(position);
        }
        let mut value = self.value(position, 0)?;
        let mut position = position.clone();
        let mut line = Vec::new();
        while self.game.outcome(&position).is_none() {
            let mv = self.first_move_worth(&position, value, line.len())?;
            let step = self.game.play(&position, mv);
            value =
                in_range(if step.again { value - step.points() } else { step.points() - value })?;
            position = step.position;
            line.push(mv);
        }
        Ok(line)
    }

    /// Returns the first move that is worth at least `target`. The caller must already have proved that one exists.
    fn first_move_worth(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<G::Move, Halt> {
        self.scan(position, target, ply)?.ok_or(Halt::Contradiction)
    }

    /// Tests the moves in `Game::moves` order, and returns the first that is worth at least `target`.
    fn scan(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Option<G::Move>, Halt> {
        let moves = non_empty(self.game.moves(position))?;
        for (index, &mv) in moves.iter().enumerate() {
            self.meter.note_moves(ply, index, moves.len());
            if ply == 0 && self.best.is_some_and(|(best, worth)| best == mv && worth >= target) {
                return Ok(Some(mv));
            }
            let step = self.game.play(position, mv);
            let next = step.target(target)?;
            let score = worth(&step, self.test(&step.position, next, ply + 1)?)?;
            if score >= target {
                self.improve((ply == 0).then_some((mv, score)))?;
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// Records `found`, a root move together with a proven lower bound on its value. The move replaces `self.best` if
    /// its bound is higher.
    #[inline]
    pub fn improve(&mut self, found: Option<ProvenMove<G::Move>>) -> Result<(), Halt> {
        let Some((_, score)) = found else { return Ok(()) };
        if self.best.is_none_or(|(_, best)| score > best) {
            self.best = found;
        }
        self.narrow_root_range(Bounds::at_least(score), 0)
    }
}

impl<G: Game, R> Query<'_, G, R> {
    /// If `ply` is 0, tightens the root's bounds with `proved`. Progress reports and partial results show those bounds.
    #[inline]
    pub fn narrow_root_range(&mut self, proved: Bounds, ply: usize) -> Result<(), Halt> {
        if ply == 0 {
            self.meter.range = self.meter.range.intersect(proved).consistent()?;
        }
        Ok(())
    }
}

/// Returns the value of a move, given the value `next` of the position after it. `next` may be `±INFINITY`, which
/// stands for endless play. If `next` is finite, a result outside the range of valid scores is an error.
#[inline]
fn worth<P>(step: &Step<P>, next: Score) -> Result<Score, Halt> {
    if next.abs() == INFINITY { Ok(step.worth(next)) } else { step.checked_worth(next) }
}
