//! The default solving method: game-tree search.
//!
//! A *test* is a null-window search, which decides whether the value is at least some target. `value_by_tests` finds
//! the exact value with a series of tests. The `targets` module chooses the target of each test. `search` runs one
//! test, either on the calling thread or on several threads (see `team`).

mod memo_trial;
mod table;
mod targets;
mod team;

pub(super) use table::{SearchTable, divide_memory};
pub(super) use targets::clamp_target;
use targets::{MemoAttempts, NullWindowTest, Targets};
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
    /// Returns the exact value, by running tests until the lower and the upper bound meet.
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
        // A test may be abandoned when its node budget runs out. But tests must run to the end if the solver is
        // recording a search tree, or is alternating between several searches (see `Turns`). In both cases, abandoning
        // a test would lose its progress.
        let may_give_up = !R::RECORDS && Turns::at(self.game, position).is_none();
        let mut targets = Targets::new(self.game.estimate(position), may_give_up);
        let mut attempts = MemoAttempts::new(may_give_up);
        self.meter.revisits = Revisits::UNWATCHED;

        // Run at least one test even if `range` is already exact, so that the position counts as a node and appears in
        // a recorded search tree, as any other position does.
        loop {
            let test @ NullWindowTest { target, nodes } = targets.next(range);
            let first_node = self.meter.stats.nodes;
            let score = self.limited_test(position, test, attempts.max_revisits, ply);
            let spent = self.meter.stats.nodes - first_node;
            attempts.note(spent, score.is_ok());
            if score == Err(Halt::TooManyRevisits) {
                match self.try_memo(position, ply, &mut attempts)? {
                    Some(value) => return Ok(value),
                    None => continue,
                }
            }
            targets.note(spent, score.is_ok());
            // The test ran out of its own node budget, not the caller's, so choose another test.
            if score == Err(Halt::Budget) && spent >= nodes {
                continue;
            }
            range = range.intersect(Bounds::proved_by(score?, target - 1, target)).consistent()?;
            if let Some(value) = range.value() {
                return Ok(value);
            }
        }
    }

    /// Runs `test`. Stops early if the test exhausts its node budget, or if it revisits positions too often. See
    /// `Revisits` for the meaning of `max_revisits`.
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

    /// Runs one search with the chosen algorithm. For `Tuned` and `ProofNumber`, the window must be a null window
    /// unless the game is over.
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

    /// Reports the result of a whole search of `position` to the `Solver::on_proof` callback, if the search was
    /// expensive.
    ///
    /// The search also reports proofs as it goes, but it may miss this one. If the search was restarted, it counts only
    /// the nodes of its last visit to `position`, and that visit alone may have been too cheap to report.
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
        // Report the position after the best move before reporting `position`. The callback may write the reports to a
        // journal file, and that file may be truncated. With this order, if the bound on `position` survives, so does
        // the move that proves it.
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
