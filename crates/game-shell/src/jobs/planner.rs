//! Divides what is left of a proof into jobs.
//!
//! A plan is the proof that seems likeliest. Where the mover is expected to reach the target, one move has to be
//! shown to do so. Elsewhere all moves have to be shown to fail. A wrong expectation wastes work, but it proves
//! nothing false, since it only chooses which questions are asked.
//!
//! A round of jobs ends with its longest, and the cost of one subgoal is hard to foresee. So the proof is divided into
//! many more subgoals than there are jobs, each with a guess at its *share* of the work, and those are dealt out like
//! cards. The errors of the guesses then mostly cancel.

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

/// A subgoal that can be settled in so many nodes is not worth a job, so the planner tries that itself: a *probe*.
pub(super) const PROBE_NODES: u64 = 400;
/// The probe of a move that is about to be relied on only has to notice a blunder, and a plan has many of those.
const NODES_FOR_A_BLUNDER: u64 = 100;
/// A subgoal is divided until so many like it would fit in one job.
const LEAST_SUBGOALS_PER_JOB: usize = 4;
/// A subgoal with more than this share of the work is divided even if that takes a blind guess at a move. A smaller one is
/// divided so only while half of the jobs would be empty.
const SHARE_WORTH_A_GUESS: f64 = 0.125;
const JOBS_WHEN_LATE: usize = 16;
/// A job has to fit on a command line.
const MOST_SUBGOALS_PER_JOB: usize = 256;

/// Where a case stands.
#[derive(Default)]
pub struct Plan {
    /// There are none once the answer is proven, or if the work cannot be divided.
    pub jobs: Vec<String>,
    pub is_proven: bool,
    /// The value lies in this range, in the search's scores.
    pub range: Bounds,
    /// How many first moves the case has, and how many of them need no more work for the question at hand.
    pub first_moves: usize,
    pub settled_moves: usize,
}

/// Is the value after these moves at least `target`?
pub(super) struct Subgoal {
    pub moves: Vec<Move>,
    pub board: Position,
    pub target: Score,
    pub expects_yes: bool,
    /// The answer here which means that the last of the moves reaches its own target. That is a no, unless the move
    /// earns another turn: a move is worth at least 1 just if the other player's value is not at least 0.
    pub good_answer: bool,
    /// A guess at its part of all the work.
    pub share: f64,
}

/// Divides `whole` among subgoals that are listed the hardest first. The k-th is taken to cost 1/√k of the first.
pub(super) fn share_out(whole: f64, subgoals: &mut [Subgoal]) {
    let weight = |rank: usize| 1.0 / (rank as f64 + 1.0).sqrt();
    let total: f64 = (0..subgoals.len()).map(weight).sum();
    for (rank, subgoal) in subgoals.iter_mut().enumerate() {
        subgoal.share = whole * weight(rank) / total;
    }
}

/// Why a plan is given up.
pub(super) enum GiveUp {
    /// A position on the way has turned out to be settled, so the plan starts afresh.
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
    /// The positions that earlier plans divided, and those whose job was cut off.
    pub divided: FxHashSet<Handle>,
    pub probed: FxHashSet<(Handle, Score)>,
    pub most_probes: usize,
    /// Hears how many subgoals the plan has so far.
    pub tick: &'a dyn Fn(usize),
}

impl Planner<'_> {
    /// What the journal and this plan have proved of `board`.
    pub fn known(&self, board: &Position) -> Result<Fact, Clash> {
        self.journal.ledger.known(self.solver.game(), board)
    }

    /// Works out what follows from the results of jobs, from the deepest divided position up to the case.
    pub fn back_up_jobs(&mut self) -> Planning<()> {
        let mut ways = std::mem::take(&mut self.journal.divided);
        let mut seen = FxHashSet::default();
        ways.retain(|way| seen.insert(self.journal.case.text(&Place::job(way))));
        ways.sort_by_key(|way| Reverse(way.len()));
        ways.iter().try_for_each(|way| self.back_up(way))
    }

    /// Works out what the position after `moves` is worth from those that follow it.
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

    /// Adds a fact, and writes it to the journal if it is new.
    fn learn(&mut self, moves: &[Move], board: &Position, fact: Fact) -> Planning<()> {
        let before = self.known(board)?.bounds();
        self.journal.ledger.add(self.solver.game(), board, fact)?;
        if before.intersect(fact.bounds()) != before {
            self.journal.root_lines += u32::from(moves.is_empty());
            self.journal.case.write(&Place::job(moves), fact.bounds(), fact.nodes);
        }
        Ok(())
    }

    /// The answer to a subgoal, if it is known or a short search finds it.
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

    /// The subgoal that decides whether `mv` reaches the target of `subgoal`. It expects that the move does not.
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

    /// Divides the `goals` into about `wanted` jobs. Unless it `may_divide` further, it divides only the positions that
    /// earlier plans did.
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
            // Dividing takes time too, so once that is used up, the plan only has to be good for a few jobs.
            let wanted =
                if self.solver.budget().is_late() { wanted.min(JOBS_WHEN_LATE) } else { wanted };
            let is_large =
                may_divide && subgoal.share * (LEAST_SUBGOALS_PER_JOB * wanted) as f64 > 1.0;
            // Dividing a position that needs one good move means guessing that move, and a wrong guess costs a round.
            let is_safe = || !subgoal.expects_yes || self.guide(&subgoal).is_some();
            let is_needed =
                subgoal.share > SHARE_WORTH_A_GUESS || 2 * (subgoals.len() + open.len()) < wanted;
            let must_divide =
                wanted > 1 && is_large && (is_needed || is_safe()) || self.divided.contains(&key);
            if !planned.insert((key, subgoal.target)) {
                continue;
            }
            if must_divide {
                // A guessed move is followed up at once, so that its replies count before the next guess is made.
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

    /// Gives each subgoal, the largest first, to the job that has least so far. Those that do not fit wait for the next plan.
    fn deal(&self, mut subgoals: Vec<Subgoal>, wanted: usize) -> Vec<String> {
        subgoals.sort_by(|a, b| b.share.total_cmp(&a.share));
        let mut jobs = vec![Vec::new(); wanted.min(subgoals.len())];
        // The jobs with room, by their loads. The bits of a positive `f64` are in the order of its value.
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

    /// The subgoals, one move on, that would settle `subgoal` if they went as expected.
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
                // Once a move that was relied on has failed in a job, the rest are expected to fail too.
                Some(_) => is_one_enough &= known.nodes <= PROBE_NODES,
            }
        }
        if is_one_enough && !is_settled {
            for part in self.likeliest_first(subgoal, std::mem::take(&mut open)) {
                match self.probe(&part, NODES_FOR_A_BLUNDER)? {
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

    /// The position of `subgoal` in a relaxed game, if that could prove a yes. It then knows best which move is enough.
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

    /// Orders the `parts` of `subgoal` by how likely each is to be the one move that it needs.
    fn likeliest_first(&self, subgoal: &Subgoal, mut parts: Vec<Subgoal>) -> Vec<Subgoal> {
        let game = self.solver.game();
        let likely =
            self.guide(subgoal).map(|relaxed| game.candidates(&relaxed)).unwrap_or_default();
        // A move that is partly proved goes before a new one.
        parts.sort_by_cached_key(|part| {
            let rank = likely.iter().position(|mv| part.moves.last() == Some(mv));
            (!self.divided.contains(&game.key(&part.board)), rank.unwrap_or(likely.len()))
        });
        parts
    }
}
