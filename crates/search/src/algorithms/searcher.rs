//! What every algorithm needs on its way down the game tree.

use super::approach::Approaches;
use super::learning::Ranking;
use crate::budget::{Meter, Recursive, Stack};
use crate::game::{Bounds, Game, Score, in_range};
use crate::halt::Halt;
use crate::journal::{OpenQuestion, Proof, Reporter};
use crate::tabulation::Tabulation;
use crate::transposition::{Main, RecentProofs, ThreadTable};
use crate::tree::{Listener, Source};

/// A move, and the least that it is proven to be worth.
pub(crate) type ProvenMove<M> = (M, Score);

/// What one thread learns in one search and brings to the next, for as long as a call lasts.
pub(crate) struct ThreadState<G: Game> {
    recent: RecentProofs<G::Key>,
    pub(super) ranking: Ranking<G::Move>,
    pub(super) approaches: Approaches,
    pub reporter: Option<Reporter<G>>,
}

impl<G: Game> ThreadState<G> {
    /// Its recent proofs take at most so many `bytes`, and so does the table of a trial.
    #[inline]
    pub fn new(bytes: usize, reporter: Option<Reporter<G>>) -> Self {
        let recent = RecentProofs::new(bytes);
        Self { recent, ranking: Ranking::new(bytes), approaches: Approaches::NEW, reporter }
    }

    /// An empty state for another thread in the same call.
    pub fn for_helper(&self, recent_bytes: usize) -> Self {
        Self::new(recent_bytes, self.reporter.clone())
    }

    #[inline]
    pub fn searcher<'a, 'm, R>(
        &'a mut self,
        game: &'a G,
        main: Main<'a, G::Key>,
        given: Option<&'a Tabulation<G::Key>>,
        meter: &'a mut Meter<'m>,
        listener: &'a mut R,
    ) -> Searcher<'a, 'm, G, R> {
        let table = ThreadTable { recent: &mut self.recent, main };
        let ranking = &mut self.ranking;
        let reporter = self.reporter.as_ref();
        Searcher {
            game,
            table,
            given,
            meter,
            listener,
            reporter,
            line: None,
            ranking,
            approaches: &mut self.approaches,
            player: 0,
            root_best: None,
        }
    }
}

/// The line of play that a search is on.
pub(crate) struct CurrentLine<'a, G: Game> {
    origin: &'a G::Position,
    origin_ply: usize,
    /// Only the moves down to the current ply count. Any further ones are left over from an earlier branch.
    moves: Vec<G::Move>,
}

/// One thread's search. The algorithms are its methods, in the files beside this one.
pub(crate) struct Searcher<'a, 'm, G: Game, R> {
    pub game: &'a G,
    pub table: ThreadTable<'a, G::Key>,
    /// The values that the caller gave to the builder.
    pub given: Option<&'a Tabulation<G::Key>>,
    pub meter: &'a mut Meter<'m>,
    pub listener: &'a mut R,
    reporter: Option<&'a Reporter<G>>,
    /// The moves that led here. They are kept only if there is a reporter to tell them to.
    pub line: Option<CurrentLine<'a, G>>,
    pub ranking: &'a mut Ranking<G::Move>,
    pub approaches: &'a mut Approaches,
    /// Whose history counts at the position being searched.
    pub player: usize,
    /// The best move proven at the root so far.
    pub root_best: Option<ProvenMove<G::Move>>,
}

impl<G: Game, R> Recursive for Searcher<'_, '_, G, R> {
    fn stack(&mut self) -> &mut Stack {
        &mut self.meter.stack
    }

    fn reserve(&mut self, stack_bytes: usize) -> usize {
        self.table.reserve(stack_bytes)
    }
}

impl<G: Game, R> Searcher<'_, '_, G, R> {
    /// The value of an unfinished `position`, if the caller has given it.
    #[inline(always)]
    pub fn given_value(&self, position: &G::Position) -> Result<Option<Score>, Halt> {
        match self.given {
            Some(given) => given.score_of_unfinished(self.game, position),
            None => Ok(None),
        }
    }
}

impl<'a, G: Game, R: Listener<G>> Searcher<'a, '_, G, R> {
    /// Starts to keep the line of play from `origin`, if there is a reporter to tell it to.
    #[inline]
    pub fn start_line(&mut self, origin: &'a G::Position, origin_ply: usize) {
        self.line = self.reporter.map(|_| CurrentLine { origin, origin_ply, moves: Vec::new() });
    }

    /// Notes that the search goes on with `mv`, from its position at `ply`.
    #[inline]
    pub fn extend_line(&mut self, mv: G::Move, ply: usize) {
        if let Some(line) = &mut self.line {
            line.moves.truncate(ply - line.origin_ply);
            line.moves.push(mv);
        }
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

    /// Is there a reporter, and does it want to hear of work that took so many `nodes`?
    #[inline]
    pub fn is_worth_reporting(&self, nodes: u64) -> bool {
        self.reporter.is_some_and(|reporter| reporter.is_costly(nodes, self.meter.stats.nodes))
    }

    /// Lets the caller hear of a proof, or of an `open` question, if it was costly.
    #[inline]
    pub fn report(
        &self,
        position: &G::Position,
        bounds: Bounds,
        open: Option<OpenQuestion>,
        nodes: u64,
        ply: usize,
    ) {
        if let Some(reporter) = self.reporter.filter(|_| self.is_worth_reporting(nodes)) {
            let way =
                self.line.as_ref().map(|line| (line.origin, &line.moves[..ply - line.origin_ply]));
            reporter.report(self.game, Proof { position, bounds, nodes, way, open });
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
