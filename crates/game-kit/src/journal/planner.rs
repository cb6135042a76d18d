//! Divides what is left of a proof into jobs.
//!
//! A plan is the proof that seems likeliest. Where the mover is expected to reach the target, one move has to be
//! shown to do so. Elsewhere all moves have to be shown to fail. A wrong expectation wastes work, but it proves
//! nothing false, since it only chooses which questions are asked.
//!
//! A round of jobs ends with its longest, and the cost of one test is hard to foresee. So the proof is divided into
//! many more tests than there are jobs, each with a guess at its *share* of the work, and those are dealt out like
//! cards. The errors of the guesses then mostly cancel.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};
use search::{Bounds, Error, Game, Length, Score, Solver};

use super::job;
use super::ledger::{Clash, Fact};
use super::place::Place;
use super::recall::Recalled;
use crate::solving::{CaseSolver, Move, Position, Problem, Reply, Root, Searched};

/// A test that can be settled in so many nodes is not worth a job, so the planner tries that itself: a *probe*.
pub(super) const PROBE_NODES: u64 = 400;
/// The probe of a move that is about to be relied on only has to notice a blunder, and a plan has many of those.
const NODES_FOR_A_BLUNDER: u64 = 100;
/// How many probes, and how many fresh starts, are allowed for each job that is wanted. Without a limit, planning
/// could turn into solving.
const EFFORT_PER_JOB: usize = 8;
const LEAST_EFFORT: usize = 128;
/// A test is divided until so many like it would fit in one job.
const LEAST_TESTS_PER_JOB: usize = 4;
/// A test with more than this share of the work is divided even if that takes a blind guess at a move. A smaller one is
/// divided so only while half of the jobs would be empty.
const SHARE_WORTH_A_GUESS: f64 = 0.125;
const JOBS_WHEN_LATE: usize = 16;
/// A job has to fit on a command line.
const MOST_TESTS_PER_JOB: usize = 256;

/// Where a case stands.
pub struct Plan {
    /// There are none once the answer is proven, or if the work cannot be divided.
    pub jobs: Vec<String>,
    pub is_proven: bool,
    /// It holds the value, in the search's scores.
    pub range: Bounds,
    /// How many first moves the case has, and how many of them need no more work for the question at hand.
    pub first_moves: usize,
    pub settled_moves: usize,
}

/// Is the value after these moves at least `target`?
pub(super) struct Test<'a, P: Problem> {
    pub moves: Vec<Move<P>>,
    pub board: Root<'a, P>,
    pub target: Score,
    pub expects_yes: bool,
    /// The answer here which means that the last of the moves reaches its own target. That is a no, unless the move
    /// earns another turn: a move is worth at least 1 just if the other player's value is not at least 0.
    pub good_answer: bool,
    /// A guess at its part of all the work.
    pub share: f64,
}

/// Divides `whole` among tests that are listed the hardest first. The k-th is taken to cost 1/√k of the first.
pub(super) fn share_out<P: Problem>(whole: f64, tests: &mut [Test<'_, P>]) {
    let weight = |rank: usize| 1.0 / (rank as f64 + 1.0).sqrt();
    let total: f64 = (0..tests.len()).map(weight).sum();
    (0..).zip(tests).for_each(|(rank, test)| test.share = whole * weight(rank) / total);
}

/// Why a plan is given up.
pub(super) enum Stop<M> {
    /// A position on the way has turned out to be settled, so the plan starts afresh.
    Outdated,
    Journal(Clash),
    Search(Error<M>),
}

impl<M> From<Clash> for Stop<M> {
    fn from(clash: Clash) -> Self {
        Self::Journal(clash)
    }
}

pub(super) type Planning<P, T> = Result<T, Stop<Move<P>>>;
type Key<'a, P> = <<P as Problem>::Hinted<'a> as Game>::Key;

pub(super) struct Planner<'p, 'a, P: Problem> {
    pub problem: &'a P,
    pub root: Root<'a, P>,
    pub solver: &'p mut Solver<P::Hinted<'a>>,
    pub journal: &'p mut Recalled<'a, P>,
    pub guesses: FxHashMap<Key<'a, P>, Score>,
    /// The positions that earlier plans divided, and those whose job was cut off.
    divided: FxHashSet<Key<'a, P>>,
    probed: FxHashSet<(Key<'a, P>, Score)>,
    effort: usize,
    /// Hears how many tests the plan has so far.
    tick: &'p dyn Fn(usize),
}

impl<P: Problem> CaseSolver<'_, P> {
    /// Plans about `wanted` jobs for a case. The settings have to have a journal, and what planning proves goes in that.
    /// Once their limits are reached, the rest of the plan is made without searching, and may have fewer jobs.
    pub fn plan(
        &mut self,
        start: &Position<P>,
        wanted: usize,
        tick: &dyn Fn(usize),
    ) -> Searched<P, Plan> {
        let (root, length) =
            self.with(start, |solver, root| Ok((root.clone(), Length::of(solver.game(), root))))?;
        if length != Length::Short {
            // A pass over every position cannot be divided, so it is made here.
            let is_proven = matches!(self.reply(start, None)?, Reply::Proven(_));
            return Ok(Plan {
                jobs: Vec::new(),
                is_proven,
                range: Bounds::ANY,
                first_moves: 0,
                settled_moves: 0,
            });
        }
        let (Some(solver), Some(journal), Some(file)) =
            (&mut self.solver, &mut self.recalled, self.settings.journal)
        else {
            panic!("a plan needs a journal");
        };
        let (guesses, divided, probed) = Default::default();
        let (problem, effort) = (self.problem, LEAST_EFFORT + EFFORT_PER_JOB * wanted);
        let mut planner =
            Planner { problem, root, solver, journal, guesses, divided, probed, effort, tick };
        let (mut planned, mut starts) = (planner.back_up_jobs().and(Err(Stop::Outdated)), 0);
        loop {
            starts += 1;
            planned = match planned {
                Ok(plan) => return Ok(plan),
                Err(Stop::Outdated) => planner.plan(wanted, starts < effort),
                Err(Stop::Journal(clash)) => return Err(file.refuse(clash)),
                Err(Stop::Search(error)) => return Err(error),
            };
        }
    }
}

impl<'a, P: Problem> Planner<'_, 'a, P> {
    /// What the journal and this plan have proved of `board`.
    pub fn known(&self, board: &Root<'a, P>) -> Result<Fact, Clash> {
        self.journal.ledger.known(self.solver.game(), board)
    }

    /// Works out what follows from the results of jobs, from the deepest divided position up to the case.
    fn back_up_jobs(&mut self) -> Planning<P, ()> {
        let (mut ways, mut seen) =
            (std::mem::take(&mut self.journal.divided), FxHashSet::default());
        ways.retain(|way| {
            seen.insert(self.journal.case.text(self.problem.rules(), &Place::job(way)))
        });
        ways.sort_by_key(|way| Reverse(way.len()));
        ways.iter().try_for_each(|way| self.back_up(way))
    }

    /// Works out what the position after `moves` is worth from those that follow it.
    fn back_up(&mut self, moves: &[Move<P>]) -> Planning<P, ()> {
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
    fn learn(&mut self, moves: &[Move<P>], board: &Root<'a, P>, fact: Fact) -> Planning<P, ()> {
        let before = self.known(board)?.bounds();
        self.journal.ledger.add(self.solver.game(), board, fact)?;
        if before.intersect(fact.bounds()) != before {
            self.journal.root_lines += u32::from(moves.is_empty());
            self.journal.case.write(
                self.problem.rules(),
                &Place::job(moves),
                fact.bounds(),
                fact.nodes,
            );
        }
        Ok(())
    }

    /// The answer to a test, if it is known or a short search finds it.
    pub fn probe(
        &mut self,
        &Test { ref moves, ref board, target, .. }: &Test<'a, P>,
        nodes: u64,
    ) -> Planning<P, Option<bool>> {
        let known = self.known(board)?.reaches(target);
        if known.is_some()
            || self.probed.len() >= self.effort
            || !self.probed.insert((self.solver.game().key(board), target))
        {
            return Ok(known);
        }
        let reaches = match self.solver.briefly(nodes, |solver| solver.reaches(board, target)) {
            Err(Error::Unproven(_)) => return Ok(None),
            reaches => reaches.map_err(Stop::Search)?,
        };
        let proved = if reaches { Bounds::at_least(target) } else { Bounds::at_most(target - 1) };
        let rounded = self.journal.case.scores(self.journal.case.values(proved));
        self.learn(moves, board, Fact::new(rounded, None, nodes))?;
        Ok(Some(reaches))
    }

    /// The test that decides whether `mv` reaches the target of `test`. It expects that the move does not.
    pub fn after(&self, test: &Test<'a, P>, mv: Move<P>) -> Test<'a, P> {
        let step = self.solver.game().play(&test.board, mv);
        let (moves, target) = ([&test.moves[..], &[mv]].concat(), step.target_after(test.target));
        let good_answer = step.moves_again();
        Test {
            moves,
            target,
            board: step.into_position(),
            expects_yes: !good_answer,
            good_answer,
            share: test.share,
        }
    }

    /// Unless it `may_divide` further, it divides only the positions that earlier plans did.
    fn plan(&mut self, wanted: usize, may_divide: bool) -> Planning<P, Plan> {
        let (goals, plan) = self.goals()?;
        let (mut open, mut tests, mut planned) =
            (VecDeque::from(goals), Vec::new(), FxHashSet::default());
        while let Some(test) = open.pop_front() {
            (self.tick)(tests.len() + open.len() + 1);
            let key = self.solver.game().key(&test.board);
            // Dividing takes time too, so once that is used up, the plan only has to be good for a few jobs.
            let budget = self.solver.budget();
            let is_late =
                budget.is_cancelled() || budget.time_left().is_some_and(|time| time.is_zero());
            let wanted = if is_late { wanted.min(JOBS_WHEN_LATE) } else { wanted };
            let is_large = may_divide && test.share * (LEAST_TESTS_PER_JOB * wanted) as f64 > 1.0;
            // Dividing a position that needs one good move means guessing that move, and a wrong guess costs a round.
            let is_safe = || !test.expects_yes || self.guide(&test).is_some();
            let is_needed =
                test.share > SHARE_WORTH_A_GUESS || 2 * (tests.len() + open.len()) < wanted;
            let must_divide =
                wanted > 1 && is_large && (is_needed || is_safe()) || self.divided.contains(&key);
            match planned.insert((key, test.target)) {
                false => {}
                // A guessed move is followed up at once, so that its replies count before the next guess is made.
                true if must_divide => match <[_; 1]>::try_from(self.divide(&test)?) {
                    Ok([only]) => open.push_front(only),
                    Err(parts) => open.extend(parts),
                },
                true => tests.push(test),
            }
        }
        Ok(Plan {
            is_proven: tests.is_empty(),
            jobs: self.deal(tests, wanted),
            range: self.known(&self.root)?.bounds(),
            ..plan
        })
    }

    /// Gives each test, the largest first, to the job that has least so far. Those that do not fit wait for the next plan.
    fn deal(&self, mut tests: Vec<Test<'a, P>>, wanted: usize) -> Vec<String> {
        tests.sort_by(|a, b| b.share.total_cmp(&a.share));
        let mut jobs = vec![Vec::new(); wanted.min(tests.len())];
        // The jobs with room, by their loads. The bits of a positive `f64` are in the order of its value.
        let mut loads: BinaryHeap<_> = (0..jobs.len()).map(|job| Reverse((0, job))).collect();
        for test in tests {
            let Some(Reverse((load, job))) = loads.pop() else { break };
            jobs[job].push((test.moves, test.target));
            if jobs[job].len() < MOST_TESTS_PER_JOB {
                loads.push(Reverse(((f64::from_bits(load) + test.share).to_bits(), job)));
            }
        }
        let (case, rules) = (&self.journal.case, self.problem.rules());
        jobs.iter().map(|tests| job::word(case, rules, tests)).collect()
    }

    /// The tests, one move on, that would settle `test` if they went as expected.
    fn divide(&mut self, test: &Test<'a, P>) -> Planning<P, Vec<Test<'a, P>>> {
        let (mut open, mut is_one_enough, mut is_settled) = (Vec::new(), test.expects_yes, false);
        for mv in self.solver.game().candidates(&test.board) {
            let part = self.after(test, mv);
            let known = self.known(&part.board)?;
            match known.reaches(part.target) {
                None => open.push(part),
                Some(answer) if answer == part.good_answer => is_settled = true,
                // Once a move that was relied on has failed in a job, the rest are expected to fail too.
                Some(_) => is_one_enough &= known.nodes <= PROBE_NODES,
            }
        }
        if is_one_enough && !is_settled {
            for part in self.likeliest_first(test, std::mem::take(&mut open)) {
                match self.probe(&part, NODES_FOR_A_BLUNDER)? {
                    None => return Ok(vec![Test { expects_yes: part.good_answer, ..part }]),
                    Some(answer) if answer == part.good_answer => break,
                    Some(_) => {}
                }
            }
        }
        if is_settled || open.is_empty() {
            (0..=test.moves.len())
                .rev()
                .try_for_each(|length| self.back_up(&test.moves[..length]))?;
            return Err(Stop::Outdated);
        }
        share_out(test.share, &mut open);
        Ok(open)
    }

    /// The position of `test` in a relaxed game, if that could prove a yes. It then knows best which move is enough.
    fn guide(&self, test: &Test<'a, P>) -> Option<Root<'a, P>> {
        let game = self.solver.game();
        let could_prove = |relaxed: &Root<'a, P>| {
            game.outcome(relaxed).is_none() && {
                let bounds = game.bounds(relaxed);
                bounds.value().is_none() && bounds.upper().is_none_or(|most| most >= test.target)
            }
        };
        game.relaxed(&test.board, false).filter(could_prove)
    }

    /// Orders the `parts` of `test` by how likely each is to be the one move that it needs.
    fn likeliest_first(&self, test: &Test<'a, P>, mut parts: Vec<Test<'a, P>>) -> Vec<Test<'a, P>> {
        let game = self.solver.game();
        let likely = self.guide(test).map(|relaxed| game.candidates(&relaxed)).unwrap_or_default();
        // A move that is partly proved goes before a new one.
        parts.sort_by_cached_key(|part| {
            let rank = likely.iter().position(|mv| part.moves.last() == Some(mv));
            (!self.divided.contains(&game.key(&part.board)), rank.unwrap_or(likely.len()))
        });
        parts
    }
}
