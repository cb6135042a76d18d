//! What every algorithm needs on its way down the game tree.

use crate::budget::Meter;
use crate::game::{Game, Score, in_range};
use crate::halt::Halt;
use crate::tree::{Listener, Source};

/// A move, and the least that it is proven to be worth.
pub(crate) type ProvenMove<M> = (M, Score);

/// One thread's search. The algorithms are its methods, in `textbook` and `tuned`.
pub(crate) struct Searcher<'a, 'm, G: Game, T, R> {
    pub game: &'a G,
    pub table: &'a mut T,
    pub meter: &'a mut Meter<'m>,
    pub listener: &'a mut R,
    /// The best move proven at the root so far.
    pub root_best: Option<ProvenMove<G::Move>>,
}

impl<'a, 'm, G: Game, T, R: Listener<G>> Searcher<'a, 'm, G, T, R> {
    #[inline]
    pub fn new(
        game: &'a G,
        table: &'a mut T,
        meter: &'a mut Meter<'m>,
        listener: &'a mut R,
    ) -> Self {
        Self { game, table, meter, listener, root_best: None }
    }

    /// Starts a visit.
    #[inline]
    pub fn enter(
        &mut self,
        position: &G::Position,
        (alpha, beta): (Score, Score),
        ply: usize,
    ) -> Result<(), Halt> {
        self.meter.visit(ply)?;
        self.listener.enter(position, alpha, beta)
    }

    /// Ends a visit with its result.
    #[inline]
    pub fn leave(&mut self, score: Score, source: Source) -> Result<Score, Halt> {
        if source == Source::Table {
            self.meter.stats.table_hits += 1;
        }
        self.listener.leave(self.game, in_range(score)?, source);
        Ok(score)
    }

    /// Notes that `mv` is proven to be worth at least `score`, and better than the moves before it.
    #[inline]
    pub fn improve(&mut self, mv: G::Move, score: Score, ply: usize) {
        if ply == 0 {
            self.root_best = Some((mv, score));
        }
    }

    /// Notes that a move was good enough, with `untried` others left.
    #[inline]
    pub fn cut_off(&mut self, untried: usize) {
        if untried > 0 {
            self.meter.stats.cutoffs += 1;
            self.listener.cut_off();
        }
    }
}
