//! Implements `Solver::choose`, which first tries to solve the position, and falls back on Monte Carlo tree search.

use super::look_ahead::Outlook;
use super::method::Method;
use super::query::Query;
use crate::game::{Bounds, Game, Score};
use crate::halt::Halt;
use crate::monte_carlo::{self, Guess};

/// The first attempt to solve the position may use `FIRST_TRY / 8` of the budget.
const FIRST_TRY: u32 = 1;
/// The first and second attempts together may use `SECOND_TRY / 8` of the budget. There is a second attempt only if the
/// first one seemed close to finishing.
const SECOND_TRY: u32 = 6;
/// A search seems close to finishing if it has proved a result for a position within this many plies of the root. See
/// `is_proof_near`.
const NEAR_PLIES: usize = 4;

impl<G: Game> Query<'_, G, ()> {
    pub fn choose(&mut self, position: &G::Position) -> Result<Outlook<G::Move>, Halt> {
        // `Method::Tabulate` solves every reachable position, and its work is lost if it is interrupted. So it gets one
        // long attempt instead of two.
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
            // `Game::bounds` gives the exact value here. Monte Carlo search cannot run, because it needs
            // `Game::candidates`, which must not be called for such a position. Spend the rest of the budget on finding
            // a move that achieves the value.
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
        // The interrupted exact search and the Monte Carlo search have each proposed a move. Prefer the exact search's
        // move if its proven lower bound, `so_far.range.lower`, meets both conditions:
        // - It is above `worth.lower`, the proven lower bound of the Monte Carlo move.
        // - It is at least 0 (the move cannot lose), or at least `value` (the Monte Carlo estimate).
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

    /// Estimates whether the interrupted search was close to finishing.
    ///
    /// A depth-first search starts by playing the first move of `Game::candidates` in each position. It then finishes
    /// the positions on that line of play, from the deepest one back to the root. So the search is close to finishing
    /// if the transposition table has a result for one of the first few positions on that line.
    fn is_proof_near(&self, position: &G::Position) -> bool {
        let is_open = |position: &G::Position| {
            self.game.outcome(position).is_none() && self.game.bounds(position).value().is_none()
        };
        let first = |position: &G::Position| {
            let mv = *self.game.candidates(position).first()?;
            Some(self.game.play(position, mv).position).filter(is_open)
        };
        let line = std::iter::successors(Some(position.clone()).filter(is_open), first);
        // Count a position as finished only if `lower >= estimate - 1` or `upper <= estimate + 1`. Weaker bounds come
        // from null-window searches with a target far from the value. Those searches are easy, so they say nothing
        // about the progress of the hard search.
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
