//! A move for any budget: a proof if one is near, and otherwise a guess.

use super::look_ahead::Outlook;
use super::method::Method;
use super::query::Query;
use crate::game::{Bounds, Game, Score};
use crate::halt::Halt;
use crate::monte_carlo::{self, Guess};

/// The eighths of the budget after which a proof is given up: at first, and if it looks near.
const FIRST_TRY: u32 = 1;
const SECOND_TRY: u32 = 6;
/// A proof looks near if the search has finished a position this few moves down its first line.
const NEAR_PLIES: usize = 4;

impl<G: Game> Query<'_, G, ()> {
    pub fn choose(&mut self, position: &G::Position) -> Result<Outlook<G::Move>, Halt> {
        // A pass over every position is of no use until it is whole, so it gets its nodes in one go.
        let tries: &[u32] =
            if self.method == Method::Tabulate { &[SECOND_TRY] } else { &[FIRST_TRY, SECOND_TRY] };
        for &eighths in tries {
            self.meter.allow(eighths);
            match self.solve(position) {
                Ok(solution) => return Ok(proven(solution.value, solution.best_move, true)),
                Err(Halt::Budget) if self.is_proof_near(position) => {}
                Err(Halt::Budget) => break,
                Err(Halt::TooManyPositions) if self.meter.budget.is_limited() => break,
                Err(halt) => return Err(halt),
            }
        }
        self.meter.allow(8);
        let so_far = self.so_far(position);
        if let Some(value) = so_far.range.value() {
            return Ok(proven(value, so_far.best_move, so_far.best_move.is_none()));
        }
        let range = self.meter.range.intersect(self.game.bounds(position));
        if let Some(value) = self.game.bounds(position).value() {
            // There are no candidates to guess among. What is left is to find the move for this value.
            return match self.solve(position) {
                Err(Halt::Budget) => Ok(Outlook {
                    best_move_at_least: so_far.range.lower(),
                    ..proven(value, so_far.best_move, false)
                }),
                solution => Ok(proven(value, solution?.best_move, true)),
            };
        }
        let Self { game, ref table, ref mut meter, shares, .. } = *self;
        let known = |next: &G::Position| table.get(&game.key(next));
        let guess = monte_carlo::guess(game, position, known, shares.spare, meter)?;
        let Guess { mv, worth, value, depth, .. } = guess;
        let range = range.intersect(guess.range).consistent()?;
        // The guess does not replace a move that is proven not to lose, or to get as much as the guess expects.
        let is_outdone = so_far.range.lower > worth.lower && so_far.range.lower >= value.min(0);
        let (best_move, worth) =
            if is_outdone { (so_far.best_move, so_far.range) } else { (Some(mv), worth) };
        Ok(Outlook {
            value: value.clamp(range.lower, range.upper),
            best_move,
            exact: false,
            range,
            best_move_at_least: worth.lower(),
            depth,
        })
    }

    /// A depth-first search works its way up its first line, so what the table holds of that line shows how far it is.
    fn is_proof_near(&self, position: &G::Position) -> bool {
        let is_open = |position: &G::Position| {
            self.game.outcome(position).is_none() && self.game.bounds(position).value().is_none()
        };
        let first = |position: &G::Position| {
            let mv = *self.game.candidates(position).first()?;
            Some(self.game.play(position, mv).position).filter(is_open)
        };
        let line = std::iter::successors(Some(position.clone()).filter(is_open), first);
        // Tests far from the value are easy, and say nothing of the one that matters.
        let is_finished = |next: G::Position| {
            let known = self.table.get(&self.game.key(&next));
            let estimate = self.game.estimate(&next);
            known.lower >= estimate.saturating_sub(1) || known.upper <= estimate.saturating_add(1)
        };
        line.take(1 + NEAR_PLIES).any(is_finished)
    }
}

fn proven<M>(value: Score, best_move: Option<M>, exact: bool) -> Outlook<M> {
    let best_move_at_least = best_move.as_ref().map(|_| value);
    Outlook { value, best_move, exact, range: Bounds::exact(value), best_move_at_least, depth: 0 }
}
