//! What can be said of a position when the budget has run out.

use super::query::Query;
use crate::error::Unproven;
use crate::game::{Bounds, Game, Score};

impl<G: Game, R> Query<'_, G, R> {
    /// Adds what is known without searching to what the call has proved.
    ///
    /// A lower bound from a hint or the table comes without a move. If none is known to reach it, the
    /// bound is lowered to the best that one does reach, so that the move is always worth at least the bound.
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
        // Of the moves that reach the bound, the first is the likeliest to do better.
        let mut offer = |mv: G::Move, least: Score| {
            if best.is_none_or(|best| least.min(range.lower) > best.1) {
                best = Some((mv, least));
            }
            best.is_some_and(|best| best.1 >= range.lower)
        };
        let is_reached = match moves[..] {
            // One of the candidates is a best move, so if only one is left, it is worth the value.
            [only] => offer(only, range.lower),
            _ => moves.iter().any(|&mv| offer(mv, self.least_worth(position, mv))),
        };
        // An earlier call may have proved the bound by a move that is no candidate.
        if !is_reached {
            self.game.moves(position).iter().any(|&mv| offer(mv, self.least_worth(position, mv)));
        }
        let value = range.value();
        range.lower = best.map_or(range.lower, |(_, least)| least.min(range.lower));
        Unproven { range, best_move: best.map(|(mv, _)| mv), value, strategy: None }
    }

    /// The least that `mv` is known to be worth without searching.
    fn least_worth(&self, position: &G::Position, mv: G::Move) -> Score {
        let step = self.game.play(position, mv);
        let next = self.game.outcome(&step.position).map(Bounds::exact).unwrap_or_else(|| {
            let stored = self.table.get(&self.game.key(&step.position));
            stored.intersect(self.game.bounds(&step.position))
        });
        step.worth_within(next).lower
    }
}
