//! Reduces each public method of the solver to two primitives, `value` and `test`, which the chosen solving method
//! answers.
//!
//! Ties between moves are broken here, in `Game::moves` order. So hints, the transposition table and threads cannot
//! affect which move is returned.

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
    /// The transposition table. This and the next two fields are the caches of the three solving methods, and outlive
    /// the call.
    pub table: &'a mut SearchTable<G>,
    pub grundy_values: &'a mut GrundyValues<G::Key>,
    pub tabulations: &'a mut Tabulations<G::Key>,
    /// The calling thread's search state, such as its learned move ordering. This lasts only for the call.
    pub thread_state: ThreadState<G>,
    /// The search states of the helper threads. This is empty until they first run.
    pub helpers: Vec<ThreadState<G>>,
    pub shares: MemoryShares,
    pub meter: Meter<'a>,
    pub listener: R,
    /// The root move with the highest proven lower bound so far.
    pub best: Option<ProvenMove<G::Move>>,
    /// The details of the broken promise, if the call halts with `Halt::BrokenHint`.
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
    /// That is required if positions can repeat, because a winner who only preserves the value might follow a cycle for
    /// ever. Only tabulation computes the lengths that are needed.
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
            // The textbook algorithms try the moves in order and keep the first best one, so `best` is already the
            // right move.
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
        // Test the position itself first. If no move reaches the target, this search proves that faster than `scan`
        // would, because it tries only the candidates.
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
            // Tabulate from the root first, so that one tabulation covers the positions after all the moves.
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

    /// Records a root move and its proven lower bound, keeping the move if it is the best so far.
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

/// Returns the value of a move, given the value `next` of the position after it. An infinite `next` stands for endless
/// play, and is exempt from the range check.
#[inline]
fn worth<P>(step: &Step<P>, next: Score) -> Result<Score, Halt> {
    if next.abs() == INFINITY { Ok(step.worth(next)) } else { step.checked_worth(next) }
}
