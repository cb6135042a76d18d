//! Divides the unfinished part of a proof into *jobs* for parallel workers. A job is a list of *subgoals*, and each
//! subgoal is a null-window test of one position. The workers' results are collected in a *journal*, which is a file of
//! proofs. When all the jobs are done, the next *round* of jobs is planned from the journal.
//!
//! A plan follows the proof tree that seems most likely. In a position where the player to move is expected to reach
//! the target, the plan tests only one move. In any other position it tests all moves, because all must be shown to
//! fail. A wrong expectation wastes work but cannot cause a wrong result, because it affects only which tests are run.
//!
//! A round of jobs lasts as long as its slowest job, and the cost of a subgoal is hard to predict. So the planner
//! creates many more subgoals than jobs. It estimates each subgoal's *share* of the work, and gives each job about the
//! same total. The errors in the estimates then mostly cancel out.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};
use search::{Bounds, Score};

use super::job;
use crate::engine::Engine;
use crate::erased::{Handle, Move, Position};
use crate::journal::{Clash, Fact, Recalled};
use crate::place::Place;
use crate::report::{Stop, reply};

/// The node budget for a *probe*, which is a short search in which the planner tries to answer a subgoal itself. A
/// subgoal that needs so few nodes is not worth sending to a worker.
pub(super) const PROBE_NODES: u64 = 400;
/// Before a plan relies on a move to reach the target, the planner probes that move with this many nodes. The budget is
/// small because the probe only has to catch blunders, and a plan needs many such probes.
const BLUNDER_PROBE_NODES: u64 = 100;
/// Sets how finely the work is divided. A subgoal is small enough once `share <= 1 / (LEAST_SUBGOALS_PER_JOB * jobs)`.
const LEAST_SUBGOALS_PER_JOB: usize = 4;
/// Dividing a subgoal sometimes requires a blind guess at the best move, and a wrong guess wastes work. The planner
/// guesses anyway if the subgoal's fraction of the total work is above this constant. It also guesses if more than half
/// of the jobs would otherwise be empty.
const SHARE_WORTH_A_GUESS: f64 = 0.125;
/// Once the time limit has passed, the planner aims for at most this many jobs, so that it finishes sooner.
const JOBS_WHEN_LATE: usize = 16;
/// The limit on subgoals in one job, which keeps the job short enough to pass on a command line.
const MOST_SUBGOALS_PER_JOB: usize = 256;

/// The jobs to run next for one input position, and the progress so far.
#[derive(Default)]
pub struct Plan {
    /// The encoded jobs. Empty if the answer is proven, or if the work cannot be divided.
    pub jobs: Vec<String>,
    pub is_proven: bool,
    /// Proven bounds on the position's value, in the search's own units.
    pub range: Bounds,
    /// The number of legal moves at the root.
    pub first_moves: usize,
    /// The number of root moves that are settled. A move is settled once it is proven to reach, or to miss, the target
    /// of the current null-window test.
    pub settled_moves: usize,
}

/// A test of whether the value of `board`, the position after `moves`, is at least `target`.
pub(super) struct Subgoal {
    pub moves: Vec<Move>,
    pub board: Position,
    pub target: Score,
    pub expects_yes: bool,
    /// The answer that is good for the player who just moved. This answer means that the player's move reaches the
    /// parent subgoal's target.
    ///
    /// The good answer is normally `false`, because the opponent moves next. For example, a move is worth at least 1
    /// exactly when the opponent's value after it is *not* at least 0. The good answer is `true` if the move earns an
    /// extra turn.
    pub good_answer: bool,
    /// The estimated fraction of the total work that this subgoal needs.
    pub share: f64,
}

/// Divides `whole`, a fraction of the total work, among `subgoals`. The subgoals must be sorted hardest first. The k-th
/// subgoal is assumed to cost 1/√k as much as the first.
pub(super) fn share_out(whole: f64, subgoals: &mut [Subgoal]) {
    let weight = |rank: usize| 1.0 / (rank as f64 + 1.0).sqrt();
    let total: f64 = (0..subgoals.len()).map(weight).sum();
    for (rank, subgoal) in subgoals.iter_mut().enumerate() {
        subgoal.share = whole * weight(rank) / total;
    }
}

/// The reason why a planning attempt was abandoned.
pub(super) enum GiveUp {
    /// The planner has just proved a result that changes which subgoals are needed, so planning must restart.
    Outdated,
    Journal(Clash),
    Search(Stop),
}

impl From<Clash> for GiveUp {
    fn from(clash: Clash) -> Self {
        Self::Journal(clash)
    }
}

pub(super) type Planning<T> = Result<T, GiveUp>;

pub(super) struct Planner<'a> {
    pub root: Position,
    pub solver: &'a mut dyn Engine,
    pub journal: &'a mut Recalled,
    pub guesses: FxHashMap<Handle, Score>,
    /// The keys of the positions that earlier plans divided into smaller subgoals. A position is also included if a
    /// worker reached a limit while searching it.
    pub divided: FxHashSet<Handle>,
    pub probed: FxHashSet<(Handle, Score)>,
    pub most_probes: usize,
    /// A progress callback, called with the number of subgoals planned so far.
    pub tick: &'a dyn Fn(usize),
}

impl Planner<'_> {
    /// Returns the bounds on `board` that the journal and the planner's own searches have proved.
    pub fn known(&self, board: &Position) -> Result<Fact, Clash> {
        self.journal.ledger.known(self.solver.game(), board)
    }

    /// Propagates the results of finished jobs up the tree by minimax. This visits each position that earlier plans
    /// divided into subgoals, starting with the deepest and ending with the root.
    pub fn back_up_jobs(&mut self) -> Planning<()> {
        let mut ways = std::mem::take(&mut self.journal.divided);
        let mut seen = FxHashSet::default();
        ways.retain(|way| seen.insert(self.journal.case.text(&Place::job(way))));
        ways.sort_by_key(|way| Reverse(way.len()));
        ways.iter().try_for_each(|way| self.back_up(way))
    }

    /// Updates the bounds on the position after `moves` from the bounds on its children.
    fn back_up(&mut self, moves: &[Move]) -> Planning<()> {
        let game = self.solver.game();
        let board = moves
            .iter()
            .fold(self.root.clone(), |board, &mv| game.play(&board, mv).into_position());
        if game.outcome(&board).is_none() {
            self.divided.insert(game.key(&board));
        }
        let fact = self.journal.ledger.backed_up(game, &board)?;
        self.learn(moves, &board, fact)
    }

    /// Records bounds on `board`, and writes them to the journal if they improve on the known bounds.
    fn learn(&mut self, moves: &[Move], board: &Position, fact: Fact) -> Planning<()> {
        let before = self.known(board)?.bounds();
        self.journal.ledger.add(self.solver.game(), board, fact)?;
        if before.intersect(fact.bounds()) != before {
            self.journal.root_lines += u32::from(moves.is_empty());
            self.journal.case.write(&Place::job(moves), fact.bounds(), fact.nodes);
        }
        Ok(())
    }

    /// Returns the answer to a subgoal if it is already known, or if a search of at most `nodes` nodes finds it.
    pub fn probe(
        &mut self,
        &Subgoal { ref moves, ref board, target, .. }: &Subgoal,
        nodes: u64,
    ) -> Planning<Option<bool>> {
        let known = self.known(board)?.bounds().reaches(target);
        if known.is_some()
            || self.probed.len() >= self.most_probes
            || !self.probed.insert((self.solver.game().key(board), target))
        {
            return Ok(known);
        }
        let searched = self
            .solver
            .within(self.solver.budget().divided(2, nodes), |solver| solver.reaches(board, target));
        let Ok(reaches) = reply(searched).map_err(GiveUp::Search)? else { return Ok(None) };
        let proved = if reaches { Bounds::at_least(target) } else { Bounds::at_most(target - 1) };
        let rounded = self.journal.case.scores(self.journal.case.values(proved));
        self.learn(moves, board, Fact::new(rounded, None, nodes))?;
        Ok(Some(reaches))
    }

    /// Returns the child subgoal that tests whether `mv` reaches the target of `subgoal`. The child's `expects_yes` is
    /// set on the assumption that `mv` does not reach the target.
    pub fn after(&self, subgoal: &Subgoal, mv: Move) -> Subgoal {
        let step = self.solver.game().play(&subgoal.board, mv);
        let moves = [&subgoal.moves[..], &[mv]].concat();
        let target = step.target_after(subgoal.target);
        let good_answer = step.moves_again();
        Subgoal {
            moves,
            target,
            board: step.into_position(),
            expects_yes: !good_answer,
            good_answer,
            share: subgoal.share,
        }
    }

    /// Divides `goals` into smaller subgoals, and groups those into about `wanted` jobs. If `may_divide` is false, a
    /// subgoal is divided only if an earlier plan already divided its position.
    pub fn plan(
        &mut self,
        (goals, plan): (Vec<Subgoal>, Plan),
        wanted: usize,
        may_divide: bool,
    ) -> Planning<Plan> {
        let mut open = VecDeque::from(goals);
        let mut subgoals = Vec::new();
        let mut planned = FxHashSet::default();
        while let Some(subgoal) = open.pop_front() {
            (self.tick)(subgoals.len() + open.len() + 1);
            let key = self.solver.game().key(&subgoal.board);
            // Dividing also takes time, so aim for fewer jobs once the time limit has passed.
            let wanted =
                if self.solver.budget().is_late() { wanted.min(JOBS_WHEN_LATE) } else { wanted };
            let is_large =
                may_divide && subgoal.share * (LEAST_SUBGOALS_PER_JOB * wanted) as f64 > 1.0;
            // If the expected answer is yes, the plan tests only one move, so dividing means guessing that move. A
            // wrong guess wastes a whole round of jobs. The guess counts as safe if `guide` can suggest a move.
            let is_safe = || !subgoal.expects_yes || self.guide(&subgoal).is_some();
            let is_needed =
                subgoal.share > SHARE_WORTH_A_GUESS || 2 * (subgoals.len() + open.len()) < wanted;
            let must_divide =
                wanted > 1 && is_large && (is_needed || is_safe()) || self.divided.contains(&key);
            if !planned.insert((key, subgoal.target)) {
                continue;
            }
            if must_divide {
                // If `divide` returns only one child, it has normally guessed the best move. Handle that child next,
                // which adds the opponent's replies to `open`. `is_needed` then counts those replies when it decides
                // whether another guess is necessary.
                match <[_; 1]>::try_from(self.divide(&subgoal)?) {
                    Ok([only]) => open.push_front(only),
                    Err(parts) => open.extend(parts),
                }
            } else {
                subgoals.push(subgoal);
            }
        }
        Ok(Plan {
            is_proven: subgoals.is_empty(),
            jobs: self.deal(subgoals, wanted),
            range: self.known(&self.root)?.bounds(),
            ..plan
        })
    }

    /// Assigns each subgoal, largest first, to the job with the least work so far, and returns the encoded jobs. If
    /// all jobs are full, the remaining subgoals are left for the next plan.
    fn deal(&self, mut subgoals: Vec<Subgoal>, wanted: usize) -> Vec<String> {
        subgoals.sort_by(|a, b| b.share.total_cmp(&a.share));
        let mut jobs = vec![Vec::new(); wanted.min(subgoals.len())];
        // A min-heap of the jobs that are not full, ordered by load (the total share of a job's subgoals). `f64` is not
        // `Ord`, so a load is stored as its bits. For non-negative numbers, the bits sort in the same order as the
        // numbers.
        let mut loads: BinaryHeap<_> = (0..jobs.len()).map(|job| Reverse((0, job))).collect();
        for subgoal in subgoals {
            let Some(Reverse((load, job))) = loads.pop() else { break };
            jobs[job].push((subgoal.moves, subgoal.target));
            if jobs[job].len() < MOST_SUBGOALS_PER_JOB {
                loads.push(Reverse(((f64::from_bits(load) + subgoal.share).to_bits(), job)));
            }
        }
        jobs.iter().map(|subgoals| job::word(&self.journal.case, subgoals)).collect()
    }

    /// Returns the child subgoals that would decide `subgoal` if they all had their expected answers.
    fn divide(&mut self, subgoal: &Subgoal) -> Planning<Vec<Subgoal>> {
        let mut open = Vec::new();
        let mut is_one_enough = subgoal.expects_yes;
        let mut is_settled = false;
        for mv in self.solver.game().candidates(&subgoal.board) {
            let part = self.after(subgoal, mv);
            let known = self.known(&part.board)?;
            match known.bounds().reaches(part.target) {
                None => open.push(part),
                Some(answer) if answer == part.good_answer => is_settled = true,
                // This move is known to fail. If the refutation took more than `PROBE_NODES` nodes, it came from a
                // worker, so the move was no obvious blunder. In that case, expect the other moves to fail too.
                Some(_) => is_one_enough &= known.nodes <= PROBE_NODES,
            }
        }
        if is_one_enough && !is_settled {
            for part in self.likeliest_first(subgoal, std::mem::take(&mut open)) {
                match self.probe(&part, BLUNDER_PROBE_NODES)? {
                    None => return Ok(vec![Subgoal { expects_yes: part.good_answer, ..part }]),
                    Some(answer) if answer == part.good_answer => break,
                    Some(_) => {}
                }
            }
        }
        if is_settled || open.is_empty() {
            (0..=subgoal.moves.len())
                .rev()
                .try_for_each(|length| self.back_up(&subgoal.moves[..length]))?;
            return Err(GiveUp::Outdated);
        }
        share_out(subgoal.share, &mut open);
        Ok(open)
    }

    /// Returns an easier variant of the subgoal's position (see `Game::relaxed`), in which the player to move is
    /// handicapped. The variant's move ordering is the best predictor of a good move in the real position.
    ///
    /// Returns `None` in any of these cases:
    ///
    /// - The game has no such variant.
    /// - The variant's value is already known.
    /// - The variant's upper bound is below the subgoal's target.
    fn guide(&self, subgoal: &Subgoal) -> Option<Position> {
        let game = self.solver.game();
        let could_prove = |relaxed: &Position| {
            game.outcome(relaxed).is_none() && {
                let bounds = game.bounds(relaxed);
                bounds.value().is_none() && bounds.upper().is_none_or(|most| most >= subgoal.target)
            }
        };
        game.relaxed(&subgoal.board, false).filter(could_prove)
    }

    /// Sorts `parts`, the children of `subgoal`, so that the move most likely to reach the target comes first.
    fn likeliest_first(&self, subgoal: &Subgoal, mut parts: Vec<Subgoal>) -> Vec<Subgoal> {
        let game = self.solver.game();
        let likely =
            self.guide(subgoal).map(|relaxed| game.candidates(&relaxed)).unwrap_or_default();
        // Prefer a move that earlier plans have already worked on.
        parts.sort_by_cached_key(|part| {
            let rank = likely.iter().position(|mv| part.moves.last() == Some(mv));
            (!self.divided.contains(&game.key(&part.board)), rank.unwrap_or(likely.len()))
        });
        parts
    }
}
