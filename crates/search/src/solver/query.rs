//! Breaks a caller's question down into values and tests, which the chosen method answers.
//!
//! Ties are broken here, in `moves` order, so that hints, the table and threads cannot affect them.

use super::answers::{Analysis, Solution};
use super::by_parts::GrundyValues;
use super::by_search::{SearchTable, within_reach};
use super::by_tabulation::Tabulations;
use super::method::{GameLength, Method, Purpose};
use crate::algorithms::{Algorithm, ProvenMove, ThreadState};
use crate::budget::{Meter, Recursive, Stack};
use crate::check::Fault;
use crate::game::{Bounds, Game, INFINITY, Score, Step, in_range, non_empty, repeats};
use crate::halt::Halt;
use crate::transposition::MemoryShares;
use crate::tree::Listener;

/// One call to the solver. Its `ply` arguments count moves from the position that was asked about.
pub(super) struct Query<'a, G: Game, R> {
    pub game: &'a G,
    /// The position that was asked about.
    pub root: &'a G::Position,
    pub purpose: Purpose,
    pub method: Method,
    pub algorithm: Algorithm,
    pub game_length: &'a mut GameLength,
    /// The state of each of the three methods, which lasts from one call to the next.
    pub table: &'a mut SearchTable<G>,
    pub grundy_values: &'a mut GrundyValues<G::Key>,
    pub tabulations: &'a mut Tabulations<G::Key>,
    /// What this thread's searches learn during the call, and the same for the other threads once they have started.
    pub thread_state: ThreadState<G>,
    pub helpers: Vec<ThreadState<G>>,
    pub shares: MemoryShares,
    pub meter: Meter<'a>,
    pub listener: R,
    /// The best move proven at the root so far.
    pub best: Option<ProvenMove<G::Move>>,
    /// The fault behind a `Halt::BrokenHint`.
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

    /// Is the value at least `target`? A result at or above `target` is a lower bound on the value, and one below it an
    /// upper bound.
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

    /// Is the best move the quickest win or the longest defence? In a game that repeats it has to be, or else play could
    /// go round in circles. Only tabulating knows those lengths.
    fn goes_by_length(&self, position: &G::Position) -> bool {
        self.method == Method::Tabulate && repeats(self.game, position)
    }

    #[inline]
    pub fn reaches(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<bool, Halt> {
        let target = within_reach(target);
        Ok(self.test(position, target, ply)? >= target)
    }

    pub fn solve(&mut self, position: &G::Position) -> Result<Solution<G::Move>, Halt> {
        let value = self.value(position, 0)?;
        let best_move = match self.algorithm {
            _ if self.game.outcome(position).is_some() => None,
            _ if self.goes_by_length(position) => Some(self.tabulated_move(position)?),
            algorithm if algorithm.is_hinted() => Some(self.first_move_worth(position, value, 0)?),
            // The other algorithms try the moves in order and keep the first best one, so `best` already follows the tie rule.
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
        let target = within_reach(target);
        if !self.algorithm.is_hinted() {
            self.meter.visit(0)?;
            return self.scan(position, target, 0);
        }
        // The position is tested first. That search tries only the candidates, so it finds a "no" sooner than `scan`, which
        // tries every move.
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
            // One pass from here covers all the moves.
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
        if self.goes_by_length(position) {
            return self.tabulated_line(position);
        }
        let mut value = self.value(position, 0)?;
        let mut position = position.clone();
        let mut line = Vec::new();
        while self.game.outcome(&position).is_none() {
            let mv = self.first_move_worth(&position, value, line.len())?;
            let step = self.game.play(&position, mv);
            value = in_range(if step.again { value - step.points } else { step.points - value })?;
            position = step.position;
            line.push(mv);
        }
        Ok(line)
    }

    /// The first move that is worth `target`, when it is proven that there is one.
    fn first_move_worth(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<G::Move, Halt> {
        self.scan(position, target, ply)?.ok_or(Halt::Contradiction)
    }

    /// Tests the moves in order, up to the first that is worth `target`.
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

    /// Notes a move that is proven at the root, if it is the best so far.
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
    /// At the root, adds what is `proved` to the bounds that progress reports and unproven results show.
    #[inline]
    pub fn narrow_root_range(&mut self, proved: Bounds, ply: usize) -> Result<(), Halt> {
        if ply == 0 {
            self.meter.range = self.meter.range.intersect(proved).consistent()?;
        }
        Ok(())
    }
}

/// What a move is worth, where the next position's value may be that of endless play.
#[inline]
fn worth<P>(step: &Step<P>, next: Score) -> Result<Score, Halt> {
    if next.abs() == INFINITY { Ok(step.worth(next)) } else { step.checked_worth(next) }
}
