//! The usual method: search the game tree.
//!
//! The tuned search only tests whether the value is at least some target. `value_by_tests` finds a value by a few such
//! tests, which `targets` chooses. `search` runs one of them, on this thread or on a `team`.

mod memo_trial;
mod table;
mod targets;
mod team;

pub(super) use table::{SearchTable, share_out};
pub(super) use targets::within_reach;
use targets::{MemoTries, NullWindowTest, Targets};
pub(super) use team::{Team, TeamSetup};

use super::query::Query;
use crate::algorithms::{Algorithm, FULL_WINDOW, ProvenMove, Task, Turns};
use crate::budget::Revisits;
use crate::game::{Bounds, Game, Score};
use crate::halt::Halt;
use crate::journal::Proof;
use crate::transposition::Main;
use crate::tree::Listener;

impl<G: Game, R: Listener<G>> Query<'_, G, R> {
    /// Narrows the range that holds the value, one test at a time, until only the value is left.
    pub(super) fn value_by_tests(
        &mut self,
        position: &G::Position,
        ply: usize,
    ) -> Result<Score, Halt> {
        if !self.algorithm.is_hinted() || self.game.outcome(position).is_some() {
            return self.search(position, FULL_WINDOW, ply);
        }
        let mut range =
            self.game.bounds(position).intersect(Bounds::of_all_values(self.game.win()));
        self.narrow_root_range(range, ply)?;
        // A test may be abandoned at its node budget, unless it records a tree or takes turns with another search. Both would
        // lose their progress.
        let may_give_up = !R::RECORDS && Turns::at(self.game, position).is_none();
        let mut targets = Targets::new(self.game.estimate(position), may_give_up);
        let mut tries = MemoTries::new(may_give_up);
        self.meter.revisits = Revisits::UNWATCHED;

        // At least one test runs, so a position that its hints settle is visited like any other.
        loop {
            let test @ NullWindowTest { target, nodes } = targets.next(range);
            let first_node = self.meter.stats.nodes;
            let score = self.limited_test(position, test, tries.max_revisits, ply);
            let spent = self.meter.stats.nodes - first_node;
            tries.note(spent, score.is_ok());
            if score == Err(Halt::TooManyRevisits) {
                match self.try_memo(position, ply, &mut tries)? {
                    Some(value) => return Ok(value),
                    None => continue,
                }
            }
            targets.note(spent, score.is_ok());
            // The test has used up its own node budget, and not the caller's, so another test is chosen.
            if score == Err(Halt::Budget) && spent >= nodes {
                continue;
            }
            range = range.intersect(Bounds::proved_by(score?, target - 1, target)).consistent()?;
            if let Some(value) = range.value() {
                return Ok(value);
            }
        }
    }

    /// Runs a `test` until it is answered, has used its nodes, or has revisited too many positions.
    #[inline]
    fn limited_test(
        &mut self,
        position: &G::Position,
        test: NullWindowTest,
        max_revisits: u64,
        ply: usize,
    ) -> Result<Score, Halt> {
        let limit = self.meter.lower_limit(test.nodes);
        self.meter.revisits.max_revisits = max_revisits;
        let score = self.test(position, test.target, ply);
        self.meter.revisits.max_revisits = u64::MAX;
        self.meter.restore_limit(limit);
        score
    }

    /// One search by the chosen algorithm. A hinted one needs a null window, or a finished game.
    #[inline]
    pub(super) fn search(
        &mut self,
        position: &G::Position,
        (alpha, beta): (Score, Score),
        ply: usize,
    ) -> Result<Score, Halt> {
        let Self { game, algorithm, ref mut meter, ref mut thread_state, .. } = *self;
        let given = self.tabulations.given.as_deref();
        let first_node = meter.stats.nodes;
        let task = Task { algorithm, position, window: (alpha, beta), ply };
        let mut turns =
            if algorithm == Algorithm::Tuned { Turns::at(game, position) } else { None };
        let (score, best) = match self.table {
            SearchTable::Own(table) => {
                let searcher =
                    thread_state.searcher(game, Main::Own(table), given, meter, &mut self.listener);
                searcher.run(&task, &mut turns)
            }
            SearchTable::Shared(team) => team.search(
                (game, given),
                &task,
                &mut turns,
                meter,
                (thread_state, &mut self.helpers),
            ),
        };
        self.improve(best)?;
        let score = score?;
        let proved = Bounds::proved_by(score, alpha, beta);
        self.report_search(position, proved, best, self.meter.stats.nodes - first_node);
        self.narrow_root_range(proved, ply)?;
        Ok(score)
    }

    /// Tells the reporter what a whole search of `position` has proved, if that was costly. The search itself reports only
    /// its last visit to the position, which may have been short.
    #[inline]
    fn report_search(
        &self,
        position: &G::Position,
        proved: Bounds,
        best: Option<ProvenMove<G::Move>>,
        nodes: u64,
    ) {
        let Some(reporter) = &self.thread_state.reporter else { return };
        if !self.algorithm.is_hinted() || !reporter.is_costly(nodes, self.meter.stats.nodes) {
            return;
        }
        // The position after the best move is reported first, so that a journal which is cut short never holds the bound
        // without its move.
        if let Some((mv, worth)) = best {
            let step = self.game.play(position, mv);
            let bounds = step.value_after(Bounds::at_least(worth));
            let way = Some((position, &[mv][..]));
            reporter.report(
                self.game,
                Proof { position: &step.position, bounds, nodes, way, open: None },
            );
        }
        let way = Some((position, &[][..]));
        reporter.report(self.game, Proof { position, bounds: proved, nodes, way, open: None });
    }
}
