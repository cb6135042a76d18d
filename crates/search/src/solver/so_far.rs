//! Assembles the partial result of a call that has run out of budget.

use super::query::Query;
use crate::error::Unproven;
use crate::game::{Bounds, Game, Score};

impl<G: Game, R> Query<'_, G, R> {
    /// Returns the best move and the bounds known so far, combining this call's results with `Game::bounds` and the
    /// transposition table. Does not search.
    ///
    /// The returned move must be worth at least the returned lower bound. But `Game::bounds` and the transposition
    /// table give a lower bound without saying which move achieves it. If no move is known to achieve it, this method
    /// picks the move with the highest known lower bound, and returns that weaker bound instead.
    #[cold]
    pub fn so_far(&self, position: &G::Position) -> Unproven<G::Move> {
        if let Some(end) = self.game.outcome(position) {
            return Unproven {
                range: Bounds::exact(end),
                best_move: None,
                value: Some(end),
                strategy: None,
            };
        }
        let hint = self.game.bounds(position);
        let mut range =
            self.meter.range.intersect(hint).intersect(self.table.get(&self.game.key(position)));
        let moves = match hint.value() {
            Some(_) => self.game.moves(position),
            None => self.game.candidates(position),
        };
        let mut best = self.best;
        // `offer` updates `best` with a move, where `least` is a lower bound on that move's value. It returns whether
        // `best` now achieves `range.lower`. If several moves achieve `range.lower`, the first one is kept, because
        // `Game::candidates` lists the most promising move first.
        let mut offer = |mv: G::Move, least: Score| {
            if best.is_none_or(|best| least.min(range.lower) > best.1) {
                best = Some((mv, least));
            }
            best.is_some_and(|best| best.1 >= range.lower)
        };
        let is_reached = match moves[..] {
            // The candidates always include a best move, so a sole candidate is worth the position's value.
            [only] => offer(only, range.lower),
            _ => moves.iter().any(|&mv| offer(mv, self.least_worth(position, mv))),
        };
        // An earlier call to the solver may have proved `range.lower` with a move that is not among the candidates.
        if !is_reached {
            self.game.moves(position).iter().any(|&mv| offer(mv, self.least_worth(position, mv)));
        }
        let value = range.value();
        range.lower = best.map_or(range.lower, |(_, least)| least.min(range.lower));
        Unproven { range, best_move: best.map(|(mv, _)| mv), value, strategy: None }
    }

    /// Returns a lower bound on the value of `mv`, from what is known without searching.
    fn least_worth(&self, position: &G::Position, mv: G::Move) -> Score {
        let step = self.game.play(position, mv);
        let next = self.game.outcome(&step.position).map(Bounds::exact).unwrap_or_else(|| {
            let stored = self.table.get(&self.game.key(&step.position));
            stored.intersect(self.game.bounds(&step.position))
        });
        step.worth_within(next).lower
    }
}
