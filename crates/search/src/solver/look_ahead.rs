//! Alpha-beta to a limited depth, ending on the game's estimates.
//!
//! It tries all `moves` and keeps no table, since the promises of candidates and keys hold only for true values.

use super::query::Query;
use crate::algorithms::{FULL_WINDOW, QuickEndSearch};
use crate::budget::Recursive;
use crate::game::{
    Bounds, Endless, Game, INFINITY, MAX_SCORE, Score, Step, in_range, non_empty, position_bytes,
};
use crate::halt::Halt;
use crate::sorting::sort_by_rank;

/// What a search that need not reach the end makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outlook<M> {
    /// The depth-limited minimax value, or what [`choose`](crate::Solver::choose) expects: a guess, unless `exact`.
    pub value: Score,
    /// The first move that achieves `value`. There is none at depth 0 or in a finished game.
    ///
    /// In a game that repeats, it is the quickest win or the longest defence if the search has seen that far.
    pub best_move: Option<M>,
    /// Is it proven that `value` is the true value, and `best_move` the move that [`solve`](crate::Solver::solve) asks for?
    pub exact: bool,
    /// A proven range for the true value, whatever the estimates are worth.
    pub range: Bounds,
    /// The least that `best_move` is proven to be worth. It was chosen by estimates, so the lower end
    /// of `range` may come from another move.
    pub best_move_at_least: Option<Score>,
    /// How many moves deep the search looked. For `choose` that is along its main line, and 0 with a proof.
    pub depth: usize,
}

/// A fail-soft alpha-beta result, and what the same search proves without the estimates.
struct Evaluation {
    guess: Score,
    proven: Bounds,
}

impl<'a, G: Game> Query<'a, G, ()> {
    pub fn deepen(&mut self, position: &G::Position, max: usize) -> Result<Outlook<G::Move>, Halt> {
        let mut outlook = self.look_ahead(position, max.min(1))?;
        while !outlook.exact && outlook.depth < max {
            match self.look_ahead(position, outlook.depth + 1) {
                Err(Halt::Budget) => break,
                deeper => outlook = deeper?,
            }
        }
        Ok(outlook)
    }

    pub fn look_ahead(
        &mut self,
        position: &G::Position,
        depth: usize,
    ) -> Result<Outlook<G::Move>, Halt> {
        let finished = self.game.outcome(position).is_some();
        if finished || depth == 0 {
            let Evaluation { guess, proven } = self.look(position, FULL_WINDOW, 0, 0)?;
            return Ok(Outlook {
                value: guess,
                best_move: None,
                exact: finished,
                range: proven,
                best_move_at_least: None,
                depth,
            });
        }

        self.meter.visit(0)?;
        let mut best = Evaluation::NOTHING;
        let mut best_lower = -INFINITY;
        let mut upper_before_best = -INFINITY;
        for &mv in &non_empty(self.game.moves(position))? {
            let step = self.game.play(position, mv);
            let seen = self.look_after(&step, (best.guess, INFINITY), depth, 0)?;
            if seen.guess > best.guess {
                self.best = Some((mv, seen.proven.lower));
                best_lower = seen.proven.lower;
                upper_before_best = best.proven.upper;
            }
            best = best.or(&seen);
        }
        let hinted = self.game.bounds(position).intersect(Bounds::of_all_values(self.game.win()));
        let range = best.proven.intersect(hinted).consistent()?;
        let best_move = self.best.map(|(mv, _)| mv);
        // A cut-off leaves an end open that the hints may close.
        let least = |mv: G::Move| {
            let step = self.game.play(position, mv);
            let next = self.evaluate(&step.position).map_or(Bounds::ANY, |seen| seen.proven);
            step.worth_within(next).intersect(Bounds::at_least(best_lower)).lower()
        };
        let outlook = Outlook {
            value: best.guess,
            best_move,
            best_move_at_least: best_move.and_then(least),
            exact: range.value() == Some(best.guess)
                && best_lower == best.guess
                && upper_before_best < best.guess,
            range,
            depth,
        };
        self.with_progress(position, outlook)
    }

    /// In a game that repeats, a move can keep the value and yet go round in circles. So where one player needs the game to
    /// end, this takes the quickest win or the longest defence, and a move counts as proven only if it is that.
    fn with_progress(
        &mut self,
        position: &G::Position,
        outlook: Outlook<G::Move>,
    ) -> Result<Outlook<G::Move>, Halt> {
        let Outlook { range, depth, .. } = outlook;
        let endless = self.game.endless_play(position);
        let mut search = self.quick_end_search(depth);
        let (worth, quickest) = match (endless, range.lower(), range.upper()) {
            (Some(Endless::Draw), Some(worth @ 1..), _) | (Some(Endless::Loss), Some(worth), _) => {
                (worth, search.quickest_wins(position, worth)?)
            }
            (Some(Endless::Draw), _, Some(worth @ ..0)) | (Some(Endless::Win), _, Some(worth)) => {
                (worth, search.longest_defences(position, worth)?)
            }
            _ => return Ok(outlook),
        };
        Ok(Outlook {
            value: outlook.value.clamp(range.lower, range.upper),
            best_move: quickest.moves.first().copied().or(outlook.best_move),
            best_move_at_least: quickest.is_proven.then_some(worth),
            exact: quickest.is_proven && range.value().is_some(),
            ..outlook
        })
    }

    pub fn quickest_moves(
        &mut self,
        position: &G::Position,
        value: Score,
        depth: usize,
    ) -> Result<Vec<G::Move>, Halt> {
        if value == 0 || depth == 0 || self.game.outcome(position).is_some() {
            return Ok(Vec::new());
        }
        let mut search = self.quick_end_search(depth);
        let quickest = if value > 0 {
            search.quickest_wins(position, value)?
        } else {
            search.longest_defences(position, value)?
        };
        Ok(quickest.moves)
    }

    fn quick_end_search(&mut self, depth: usize) -> QuickEndSearch<'_, 'a, G> {
        let table_bytes = self.table.bytes() + self.tabulations.bytes();
        QuickEndSearch { game: self.game, meter: &mut self.meter, depth, table_bytes }
    }

    fn look(
        &mut self,
        position: &G::Position,
        (alpha, beta): (Score, Score),
        depth: usize,
        ply: usize,
    ) -> Result<Evaluation, Halt> {
        if self.meter.stack.is_low() {
            return self.deeper(|this| this.look(position, (alpha, beta), depth, ply))?;
        }
        self.meter.visit(ply)?;
        if depth == 0 || self.game.outcome(position).is_some() {
            return self.evaluate(position);
        }

        let mut moves = non_empty(self.game.moves(position))?;
        // Order changes the work and not the value, and pays only well above the leaves.
        if depth > 2 {
            sort_by_rank(&mut moves, |&mv| {
                let step = self.game.play(position, mv);
                let worth =
                    self.evaluate(&step.position).and_then(|seen| step.checked_worth(seen.guess));
                worth.map_or(i64::MAX, |worth| -i64::from(worth))
            });
        }
        let mut best = Evaluation::NOTHING;
        let bytes = position_bytes(self.game, position) + moves.heap_bytes();
        for (index, &mv) in moves.iter().enumerate() {
            let step = self.game.play(position, mv);
            let window = (alpha.max(best.guess), beta);
            best =
                best.or(&self.holding(bytes, |this| this.look_after(&step, window, depth, ply))?);
            if best.guess >= beta && index + 1 < moves.len() {
                self.meter.stats.cutoffs += 1;
                // An untried move could be worth anything.
                best.proven.upper = INFINITY;
                break;
            }
        }
        Ok(best)
    }

    /// Looks at the position after `step`, from the side of the player who made it.
    fn look_after(
        &mut self,
        step: &Step<G::Position>,
        (alpha, beta): (Score, Score),
        depth: usize,
        ply: usize,
    ) -> Result<Evaluation, Halt> {
        let next = self.look(&step.position, step.window(alpha, beta)?, depth - 1, ply + 1)?;
        Ok(Evaluation {
            guess: step.checked_worth(next.guess)?,
            proven: step.worth_within(next.proven),
        })
    }

    /// The position as it stands, with no moves tried.
    fn evaluate(&self, position: &G::Position) -> Result<Evaluation, Halt> {
        if let Some(outcome) = self.game.outcome(position) {
            return Ok(Evaluation { guess: in_range(outcome)?, proven: Bounds::exact(outcome) });
        }
        let proven = self.game.bounds(position).consistent()?;
        let estimate = self.game.estimate(position).clamp(-MAX_SCORE, MAX_SCORE);
        Ok(Evaluation { guess: in_range(estimate.clamp(proven.lower, proven.upper))?, proven })
    }
}

impl Evaluation {
    /// Worse than any move.
    const NOTHING: Self =
        Self { guess: -INFINITY, proven: Bounds { lower: -INFINITY, upper: -INFINITY } };

    /// What a choice between the two is worth.
    fn or(&self, other: &Self) -> Self {
        Self {
            guess: self.guess.max(other.guess),
            proven: Bounds {
                lower: self.proven.lower.max(other.proven.lower),
                upper: self.proven.upper.max(other.proven.upper),
            },
        }
    }
}
