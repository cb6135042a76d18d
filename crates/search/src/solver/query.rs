//! Turns a caller's question into searches.
//!
//! Ties are broken here, in `moves` order, so that hints, the table and threads cannot affect them.

use super::answers::{Analysis, Solution};
use super::tables::Tables;
use super::tabulator::TabulatedValues;
use super::targets::{MemoTries, NullWindowTest, Targets, within_reach};
use crate::algorithms::{Algorithm, FULL_WINDOW, ProvenMove, SumSearch, Task, ThreadState, Turns};
use crate::budget::{LONGEST_LINE, Meter, Recursive, Repeats, Stack};
use crate::game::{
    Bounds, Game, INFINITY, Score, Step, in_range, is_impartial, non_empty, repeats,
};
use crate::halt::Halt;
use crate::journal::Proof;
use crate::table::{Main, MemoryShares, Table};
use crate::tree::Listener;

/// How a solver deals with a game that may be long. It starts with `Usual`, and takes the next method when one fails.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LongGameMethod {
    /// It searches lines of up to 1,000 moves.
    Usual,
    /// It values every position once. That takes a few dozen bytes for each move of a line, and notices a cycle at once.
    Tabulated,
    /// It searches as deep as the memory allows, since the positions are too many to list or a key came back. In the second
    /// case the key leaves out how far the game has come, or there is a cycle that could not be confirmed.
    Deep { has_cycle: bool },
}

impl LongGameMethod {
    pub fn longest_line(self) -> usize {
        match self {
            Self::Usual => 1000,
            Self::Tabulated => usize::MAX,
            Self::Deep { .. } => LONGEST_LINE,
        }
    }
}

/// One call to the solver. Its `ply` arguments count moves from the position that was asked about.
pub(crate) struct Query<'a, G: Game, R> {
    pub game: &'a G,
    pub algorithm: Algorithm,
    pub tables: &'a mut Tables<G>,
    pub values: &'a mut TabulatedValues<G::Key>,
    /// What is known of Grundy values, if this call adds those up in place of a search.
    pub grundy_values: Option<&'a mut Table<G::Key>>,
    /// The position that was asked about.
    pub root: &'a G::Position,
    /// This thread's, and those of a team's other threads once they have started.
    pub thread_state: ThreadState<G>,
    pub helpers: Vec<ThreadState<G>>,
    pub depth: LongGameMethod,
    pub shares: MemoryShares,
    pub meter: Meter<'a>,
    pub listener: R,
    /// The best move proven at the root so far.
    pub best: Option<ProvenMove<G::Move>>,
}

impl<G: Game, R> Recursive for Query<'_, G, R> {
    fn stack(&mut self) -> &mut Stack {
        &mut self.meter.stack
    }

    fn reserve(&mut self, stack_bytes: usize) -> usize {
        (self.tables.bytes() + self.values.bytes()).saturating_add(stack_bytes)
    }
}

impl<G: Game, R: Listener<G>> Query<'_, G, R> {
    pub fn value(&mut self, position: &G::Position, ply: usize) -> Result<Score, Halt> {
        if !self.algorithm.is_hinted()
            || self.game.outcome(position).is_some()
            || self.is_tabulated()
        {
            return self.search(position, FULL_WINDOW, ply);
        }
        let mut range =
            self.game.bounds(position).intersect(Bounds::of_all_values(self.game.win()));
        // A search that is given up has no tree, and would start its turns again.
        let may_give_up = !R::RECORDS && Turns::at(self.game, position).is_none();
        let mut targets = Targets::new(self.game.estimate(position), may_give_up);
        self.learn(range, ply)?;
        let mut tries = MemoTries::new(may_give_up);
        self.meter.repeats = Repeats::UNWATCHED;
        // At least one test runs, so a position that its hints settle is visited like any other.
        loop {
            let NullWindowTest { target, nodes } = targets.next(range);
            let first_node = self.meter.stats.nodes;
            let limit = self.meter.lower_limit(nodes);
            self.meter.repeats.max_repeats = tries.max_repeats;
            let score = self.search(position, (target - 1, target), ply);
            self.meter.repeats.max_repeats = u64::MAX;
            self.meter.restore_limit(limit);
            let spent = self.meter.stats.nodes - first_node;
            tries.note(spent, score.is_ok());
            if score == Err(Halt::Repeating) {
                match self.try_memo(position, ply, &mut tries)? {
                    Some(value) => return Ok(value),
                    None => continue,
                }
            }
            targets.note(spent, score.is_ok());
            if score == Err(Halt::Budget) && spent >= nodes {
                continue;
            }
            let score = score?;
            range = range.intersect(Bounds::proved_by(score, target - 1, target)).consistent()?;
            if let Some(value) = range.value() {
                return Ok(value);
            }
        }
    }

    #[inline]
    pub fn reaches(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<bool, Halt> {
        let target = within_reach(target);
        Ok(self.search(position, (target - 1, target), ply)? >= target)
    }

    pub fn solve(&mut self, position: &G::Position) -> Result<Solution<G::Move>, Halt> {
        let value = self.value(position, 0)?;
        let best_move = match self.algorithm {
            _ if self.game.outcome(position).is_some() => None,
            _ if self.is_tabulated() && repeats(self.game, position) => {
                Some(self.tabulated_move(position)?)
            }
            algorithm if algorithm.is_hinted() => Some(self.first_move_worth(position, value, 0)?),
            // These try the moves in order, and change their mind only for a better one.
            _ => self.best.map(|(mv, _)| mv),
        };
        Ok(Solution { value, best_move })
    }

    pub fn first_move_reaching(
        &mut self,
        position: &G::Position,
        target: Score,
    ) -> Result<Option<G::Move>, Halt> {
        if self.game.outcome(position).is_some() {
            return Ok(None);
        }
        let target = within_reach(target);
        if !self.algorithm.is_hinted() {
            self.meter.visit(0)?;
            return self.scan(position, target, 0);
        }
        // The candidates alone show that no move will do, which is quicker than trying them all.
        if !self.reaches(position, target, 0)? {
            return Ok(None);
        }
        self.first_move_worth(position, target, 0).map(Some)
    }

    pub fn analyze(&mut self, position: &G::Position) -> Result<Analysis<G::Move>, Halt> {
        if self.game.outcome(position).is_some() {
            return Ok(Analysis { value: self.value(position, 0)?, moves: Vec::new() });
        }
        self.meter.visit(0)?;
        if self.is_tabulated() {
            // One pass from here covers all the moves.
            self.tabulated_search(position, 0)?;
        }
        let mut analysis = Analysis { value: -INFINITY, moves: Vec::new() };
        let moves = non_empty(self.game.moves(position))?;
        for (index, &mv) in moves.iter().enumerate() {
            self.meter.note_moves(0, index, moves.len());
            let step = self.game.play(position, mv);
            let value = worth(&step, self.value(&step.position, 1)?)?;
            self.improve(Some((mv, value)))?;
            analysis.value = analysis.value.max(value);
            analysis.moves.push((mv, value));
        }
        Ok(analysis)
    }

    pub fn best_line(&mut self, position: &G::Position) -> Result<Vec<G::Move>, Halt> {
        if self.is_tabulated() && repeats(self.game, position) {
            return self.tabulated_line(position);
        }
        let mut value = self.value(position, 0)?;
        let mut position = position.clone();
        let mut line = Vec::new();
        while self.game.outcome(&position).is_none() {
            let mv = self.first_move_worth(&position, value, line.len())?;
            let step = self.game.play(&position, mv);
            value = in_range(if step.again { value - step.points } else { step.points - value })?;
            position = step.position;
            line.push(mv);
        }
        Ok(line)
    }

    /// The first move that is worth `target`, when it is proven that there is one.
    fn first_move_worth(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<G::Move, Halt> {
        self.scan(position, target, ply)?.ok_or(Halt::Contradiction)
    }

    /// Tests the moves in order, up to the first that is worth `target`.
    fn scan(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Option<G::Move>, Halt> {
        let moves = non_empty(self.game.moves(position))?;
        for (index, &mv) in moves.iter().enumerate() {
            self.meter.note_moves(ply, index, moves.len());
            if ply == 0 && self.best.is_some_and(|(best, worth)| best == mv && worth >= target) {
                return Ok(Some(mv));
            }
            let step = self.game.play(position, mv);
            let next = step.target(target)?;
            let score = worth(&step, self.search(&step.position, (next - 1, next), ply + 1)?)?;
            if score >= target {
                self.improve((ply == 0).then_some((mv, score)))?;
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// One search by the chosen algorithm. A hinted one needs a null window, or a finished game.
    #[inline]
    pub fn search(
        &mut self,
        position: &G::Position,
        (alpha, beta): (Score, Score),
        ply: usize,
    ) -> Result<Score, Halt> {
        if self.is_tabulated() {
            return self.tabulated_search(position, ply);
        }
        let Self { game, algorithm, ref mut meter, ref mut thread_state, .. } = *self;
        if let Some(table) = &mut self.grundy_values
            && is_impartial(game, position)
        {
            let is_lost = SumSearch { game, table, meter }.equals(position, 0, ply)?;
            let value = if is_lost { -1 } else { 1 };
            return self.learn(Bounds::exact(value), ply).map(|()| value);
        }
        let first_node = meter.stats.nodes;
        let task = Task { algorithm, position, window: (alpha, beta), ply };
        let turns =
            &mut (algorithm == Algorithm::Tuned).then(|| Turns::at(game, position)).flatten();
        let (score, best) = match self.tables {
            Tables::Own(table) => thread_state
                .searcher(game, Main::Own(table), meter, &mut self.listener)
                .run(&task, turns),
            Tables::Shared(team) => {
                team.search(game, &task, turns, meter, (thread_state, &mut self.helpers))
            }
        };
        self.improve(best)?;
        let score = score?;
        let proved = Bounds::proved_by(score, alpha, beta);
        let spent = self.meter.stats.nodes;
        // A search reports only its last visit to this position, which may be short. This reports the whole.
        let nodes = spent - first_node;
        if let Some(reporter) = &self.thread_state.reporter
            && algorithm.is_hinted()
            && reporter.is_costly(nodes, spent)
        {
            // The move that proves a lower bound goes first, so that whoever has the bound has the move too.
            if let Some((mv, worth)) = best {
                let step = game.play(position, mv);
                let bounds = step.value_after(Bounds::at_least(worth));
                let way = Some((position, &[mv][..]));
                reporter.report(
                    game,
                    Proof { position: &step.position, bounds, nodes, way, open: None },
                );
            }
            reporter.report(
                game,
                Proof { position, bounds: proved, nodes, way: Some((position, &[])), open: None },
            );
        }
        self.learn(proved, ply)?;
        Ok(score)
    }

    /// Notes a move that is proven at the root, if it is the best so far.
    #[inline]
    fn improve(&mut self, found: Option<ProvenMove<G::Move>>) -> Result<(), Halt> {
        let Some((_, score)) = found else { return Ok(()) };
        if self.best.is_none_or(|(_, best)| score > best) {
            self.best = found;
        }
        self.learn(Bounds::at_least(score), 0)
    }

    /// Narrows the range that the caller is told of, if the proof is about the root.
    #[inline]
    pub fn learn(&mut self, proved: Bounds, ply: usize) -> Result<(), Halt> {
        if ply == 0 {
            self.meter.range = self.meter.range.intersect(proved).consistent()?;
        }
        Ok(())
    }
}

/// What a move is worth, where the next position's value may be that of endless play.
#[inline]
fn worth<P>(step: &Step<P>, next: Score) -> Result<Score, Halt> {
    if next.abs() == INFINITY { Ok(step.worth(next)) } else { step.checked_worth(next) }
}
