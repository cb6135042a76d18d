//! Depth-limited alpha-beta search, which evaluates its leaves with `Game::estimate`.
//!
//! This search tries all of `Game::moves`, instead of only `Game::candidates`, and uses no transposition table. That is
//! because `candidates` and `Game::key` only promise to preserve the true value. They could change the value that a
//! depth-limited search finds.

use super::query::Query;
use crate::algorithms::{FULL_WINDOW, QuickEndSearch};
use crate::budget::Recursive;
use crate::game::{
    Bounds, Endless, Game, INFINITY, MAX_SCORE, Score, Step, in_range, non_empty, position_bytes,
};
use crate::halt::Halt;
use crate::sorting::sort_by_rank;

/// The result of a depth-limited search, or of [`choose`](crate::Solver::choose).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outlook<M> {
    /// The depth-limited minimax value, or the value that [`choose`](crate::Solver::choose) expects. This is only a
    /// guess unless `exact` is true.
    pub value: Score,
    /// The first move that achieves `value`. This is `None` at depth 0 or if the game is over.
    ///
    /// If positions can repeat, the move is the quickest win or the longest defence, provided that the search was deep
    /// enough to find it.
    pub best_move: Option<M>,
    /// Whether the result is proven. If so, `value` is the true value, and `best_move` is the move that
    /// [`solve`](crate::Solver::solve) would return.
    pub exact: bool,
    /// Proven bounds on the true value. These do not depend on the accuracy of the estimates.
    pub range: Bounds,
    /// A proven lower bound on the value of `best_move`.
    ///
    /// This can be below the lower bound of `range`, because `best_move` was chosen by estimates. Another move may have
    /// a higher proven bound.
    pub best_move_at_least: Option<Score>,
    /// The search depth in plies. For `choose`, this is the length of the line of play that Monte Carlo search visited
    /// most, or 0 if the value is proven.
    pub depth: usize,
}

/// The depth-limited result for one position.
struct Evaluation {
    /// The fail-soft alpha-beta score, which relies on estimates.
    guess: Score,
    /// The bounds on the true value that the same search proves without relying on estimates.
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
        // Because of cut-offs, the search may have proved no lower bound for the best move. `Game::bounds` for the
        // position after the move may still supply one.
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
        self.prefer_by_length(position, outlook)
    }

    /// Corrects the best move of `outlook` for a game in which positions repeat.
    ///
    /// In such a game, keeping the value is not enough, because the winner might go round a cycle for ever. So if the
    /// player to move needs the game to end, this picks the quickest win. If the opponent needs it to end, this picks
    /// the longest defence. The result is exact only if the move is proven to be the quickest or the longest.
    fn prefer_by_length(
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
        // Move ordering does not change the value. Close to the leaves, sorting the moves costs more time than it
        // saves.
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

    /// Searches the position after `step`, and returns the result from the viewpoint of the player who made the move.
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

    /// Evaluates a leaf from its outcome, or else from the game's `bounds` and `estimate`, without trying any moves.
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
    /// An evaluation that is worse than that of any move. A loop that looks for the best move starts with this.
    const NOTHING: Self =
        Self { guess: -INFINITY, proven: Bounds { lower: -INFINITY, upper: -INFINITY } };

    /// Returns the evaluation for a player who can choose between `self` and `other`: the maximum of each field.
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
