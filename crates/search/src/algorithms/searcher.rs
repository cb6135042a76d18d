//! The state and the helper methods that the search algorithms share.
//!
//! A search can have two observers. The *listener* sees every step, so that it can record the game tree. The *reporter*
//! receives only the bounds that were expensive to prove. It passes them to the callback of `Solver::on_proof`, which
//! can save them so that a later run can resume.

use super::approach::Approaches;
use super::learning::Ranking;
use crate::budget::{Meter, Recursive, Stack};
use crate::game::{Bounds, Game, Score, in_range};
use crate::halt::Halt;
use crate::journal::{OpenQuestion, Proof, Reporter};
use crate::tabulation::Tabulation;
use crate::transposition::{Main, RecentProofs, ThreadTable};
use crate::tree::{Listener, Source};

/// A move, and a proven lower bound on its value for the player who makes it.
pub(crate) type ProvenMove<M> = (M, Score);

/// The state that one thread keeps from one search to the next, until the call to the solver returns.
pub(crate) struct ThreadState<G: Game> {
    recent: RecentProofs<G::Key>,
    pub(super) ranking: Ranking<G::Move>,
    pub(super) approaches: Approaches,
    pub reporter: Option<Reporter<G>>,
}

impl<G: Game> ThreadState<G> {
    /// Creates an empty state.
    ///
    /// `bytes` is the memory limit for `recent`, this thread's cache of bounds that it has recently proved. The `trial`
    /// module, which compares move orderings, may use the same amount again for a temporary transposition table.
    #[inline]
    pub fn new(bytes: usize, reporter: Option<Reporter<G>>) -> Self {
        let recent = RecentProofs::new(bytes);
        Self { recent, ranking: Ranking::new(bytes), approaches: Approaches::NEW, reporter }
    }

    /// Creates an empty state for a helper thread, with the same reporter as this one.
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

/// The moves from the position where the search began (`origin`) to the position that it is now searching.
pub(crate) struct CurrentLine<'a, G: Game> {
    origin: &'a G::Position,
    origin_ply: usize,
    /// Only the first `ply - origin_ply` moves are valid. Any others are left over from an earlier branch.
    moves: Vec<G::Move>,
}

/// One thread's search. The algorithms are methods of this type, and are defined in the other files of this directory.
pub(crate) struct Searcher<'a, 'm, G: Game, R> {
    pub game: &'a G,
    pub table: ThreadTable<'a, G::Key>,
    /// The precomputed values from `Builder::tabulation`, if there are any.
    pub given: Option<&'a Tabulation<G::Key>>,
    pub meter: &'a mut Meter<'m>,
    pub listener: &'a mut R,
    reporter: Option<&'a Reporter<G>>,
    /// The current line of play. This is tracked only if there is a `reporter`, because each report of proven bounds
    /// includes the moves that lead to the position.
    pub line: Option<CurrentLine<'a, G>>,
    pub ranking: &'a mut Ranking<G::Move>,
    pub approaches: &'a mut Approaches,
    /// The player to move at the current position, 0 or 1. This is used only for move ordering, where each player has
    /// separate history-heuristic scores.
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
    /// Returns the value of `position` from the precomputed table (`Builder::tabulation`), if that table has the
    /// position. The position must be unfinished.
    #[inline(always)]
    pub fn given_value(&self, position: &G::Position) -> Result<Option<Score>, Halt> {
        match self.given {
            Some(given) => given.score_of_unfinished(self.game, position),
            None => Ok(None),
        }
    }
}

impl<'a, G: Game, R: Listener<G>> Searcher<'a, '_, G, R> {
    /// Starts tracking the line of play from `origin`, if there is a reporter.
    #[inline]
    pub fn start_line(&mut self, origin: &'a G::Position, origin_ply: usize) {
        self.line = self.reporter.map(|_| CurrentLine { origin, origin_ply, moves: Vec::new() });
    }

    /// Records `mv` as the move played at `ply` in the current line, and discards any later moves.
    #[inline]
    pub fn extend_line(&mut self, mv: G::Move, ply: usize) {
        if let Some(line) = &mut self.line {
            line.moves.truncate(ply - line.origin_ply);
            line.moves.push(mv);
        }
    }

    /// Starts the visit to a node: counts it, checks the budget, and notifies the listener.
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

    /// Ends the visit to a node: notifies the listener, and returns `score`. Fails if `score` is out of range.
    #[inline]
    pub fn leave(&mut self, score: Score, source: Source) -> Result<Score, Halt> {
        if source == Source::Table {
            self.meter.stats.table_hits += 1;
        }
        self.listener.leave(self.game, in_range(score)?, source);
        Ok(score)
    }

    /// If `ply` is 0 (the root), records `mv` as the best move so far. `score` is a proven lower bound on the move's
    /// value.
    #[inline]
    pub fn improve(&mut self, mv: G::Move, score: Score, ply: usize) {
        if ply == 0 {
            self.root_best = Some((mv, score));
        }
    }

    /// Returns whether bounds that took `nodes` nodes to prove should be passed to the reporter, which saves expensive
    /// results. Always returns false if there is no reporter.
    #[inline]
    pub fn is_worth_reporting(&self, nodes: u64) -> bool {
        self.reporter.is_some_and(|reporter| reporter.is_costly(nodes, self.meter.stats.nodes))
    }

    /// Passes the proven `bounds` on the value of `position` to the reporter, if they were expensive enough to prove.
    /// `nodes` is the number of nodes that proving them took.
    ///
    /// Proof-number search uses `open` to report its progress on a position that it has not yet decided.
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

    /// Counts a cut-off that skips `untried` moves. A cut-off at the last move skips nothing, and is not counted.
    #[inline]
    pub fn cut_off(&mut self, untried: usize) {
        if untried > 0 {
            self.meter.stats.cutoffs += 1;
            self.listener.cut_off();
        }
    }
}
