//! Divides what is left of a proof into jobs.
//!
//! A plan is the proof that seems likeliest. Where the mover is expected to reach the target, it has one move, and
//! elsewhere all of them. A wrong expectation wastes work but proves nothing false: it only chooses what is asked.

use std::collections::VecDeque;

use game_kit::internal::Session;
use rustc_hash::{FxHashMap, FxHashSet};
use search::{Bounds, Error, Game, Score};

use super::contents::{CaseJournal, Journal};
use super::job;
use super::ledger::{Clash, Fact, Ledger};
use super::place::Place;
use super::reader::JournalError;
use crate::problem::{Move, Position, Problem, Root};
use crate::solving::CaseSolver;

/// What can be settled in so many nodes is not worth a job.
const PROBE_NODES: u64 = 400;
/// The probes, and the fresh starts, for each job that is wanted. Without a limit, planning could become solving.
const EFFORT_PER_JOB: usize = 8;
const LEAST_EFFORT: usize = 128;
/// Once so many moves that were expected to do have failed in jobs, the rest are expected to fail too.
const FAILURES_TO_DOUBT: usize = 2;

/// Where a case stands.
pub struct Plan {
    /// The jobs. There are none once the judge's answer is proven.
    pub jobs: Vec<String>,
    /// They hold the value, in the search's scores.
    pub range: Bounds,
    /// How many first moves need no more work for the question at hand, and how many there are.
    pub first_moves: (usize, usize),
}

/// Is the value after these moves at least `target`?
pub(super) struct Test<'a, P: Problem> {
    pub moves: Vec<Move<P>>,
    pub board: Root<'a, P>,
    pub target: Score,
    pub expects_yes: bool,
}

/// Why a plan is given up.
pub(super) enum Stop<M> {
    /// A position on the way is settled after all, so the plan starts afresh.
    Outdated,
    Journal(JournalError),
    Search(Error<M>),
}

impl<M> From<Clash> for Stop<M> {
    fn from(clash: Clash) -> Self {
        Self::Journal(clash.into())
    }
}

pub(super) type Planning<P, T> = Result<T, Stop<Move<P>>>;
type Key<'a, P> = <<P as Problem>::Hinted<'a> as Game>::Key;

pub(super) struct Planner<'p, 's, 'a, P: Problem> {
    pub problem: &'a P,
    pub start: &'p Position<P>,
    pub root: &'p Root<'a, P>,
    pub session: &'p mut Session<'s, 'a, P::Hinted<'a>>,
    pub case: CaseJournal<Move<P>>,
    pub ledger: Ledger<Key<'a, P>>,
    pub guesses: FxHashMap<Key<'a, P>, Score>,
    /// The positions that earlier plans divided, and those whose job was cut off.
    divided: FxHashSet<Key<'a, P>>,
    probed: FxHashSet<(Key<'a, P>, Score)>,
    effort: usize,
}

impl Journal {
    /// Plans `wanted` jobs for a case, or as many more as the last division makes. What planning proves goes in the journal.
    pub fn plan<P: Problem>(
        &self,
        solver: &mut CaseSolver<'_, P>,
        start: &Position<P>,
        wanted: usize,
    ) -> Result<Result<Plan, JournalError>, Error<Move<P>>> {
        let problem = solver.problem;
        solver.with(start, |session, root| {
            let mut planner = Planner {
                problem,
                start,
                root,
                session,
                case: self.case(problem, start),
                ledger: Ledger::new(),
                guesses: FxHashMap::default(),
                divided: FxHashSet::default(),
                probed: FxHashSet::default(),
                effort: LEAST_EFFORT + EFFORT_PER_JOB * wanted,
            };
            let (mut stop, mut starts) = (planner.read(self).err().unwrap_or(Stop::Outdated), 0);
            loop {
                starts += 1;
                stop = match stop {
                    Stop::Outdated => {
                        match planner.plan(if starts < planner.effort { wanted } else { 0 }) {
                            Ok(plan) => return Ok(Ok(plan)),
                            Err(stop) => stop,
                        }
                    }
                    Stop::Journal(error) => return Ok(Err(error)),
                    Stop::Search(error) => return Err(error),
                };
            }
        })
    }
}

impl<'a, P: Problem> Planner<'_, '_, 'a, P> {
    /// Takes in the journal, and what follows from the results of jobs.
    fn read(&mut self, journal: &Journal) -> Planning<P, ()> {
        let (game, mut ways) = (self.session.game(), Vec::new());
        let mut seen = FxHashSet::default();
        for line in journal.about(&self.case) {
            let Some((place, board, scores)) = self.case.read::<P>(line, game, self.root) else {
                continue;
            };
            self.ledger.add(game, &board, Fact::new(scores, Some(line.number), line.nodes))?;
            if place.is_job && place.variant.is_none() {
                let lengths = 0..place.moves.len() + usize::from(scores == Bounds::ANY);
                let on_the_way = lengths.map(|length| Place::job(&place.moves[..length]));
                ways.extend(on_the_way.filter(|way| seen.insert(self.case.names.write(way))));
            }
        }
        ways.sort_by_key(|way| std::cmp::Reverse(way.moves.len()));
        ways.iter().try_for_each(|way| self.back_up(&way.moves))
    }

    /// Works out what the position after `moves` is worth from those that follow it.
    fn back_up(&mut self, moves: &[Move<P>]) -> Planning<P, ()> {
        let game = self.session.game();
        let board = moves
            .iter()
            .fold(self.root.clone(), |board, &mv| game.play(&board, mv).into_position());
        if game.outcome(&board).is_none() {
            self.divided.insert(game.key(&board));
        }
        let fact = self.ledger.backed_up(game, &board)?;
        self.learn(moves, &board, fact)
    }

    fn learn(&mut self, moves: &[Move<P>], board: &Root<'a, P>, fact: Fact) -> Planning<P, ()> {
        let game = self.session.game();
        let before = self.ledger.known(game, board)?.bounds();
        self.ledger.add(game, board, fact)?;
        if before.intersect(fact.bounds()) != before {
            self.case.write(&Place::job(moves), fact.bounds(), fact.nodes);
        }
        Ok(())
    }

    /// The answer to a test, if it is known or a short search finds it.
    pub fn probe(
        &mut self,
        Test { moves, board, target, .. }: &Test<'a, P>,
    ) -> Planning<P, Option<bool>> {
        let (game, target) = (self.session.game(), *target);
        let known = self.ledger.known(game, board)?.reaches(target);
        if known.is_some()
            || self.probed.len() >= self.effort
            || !self.probed.insert((game.key(board), target))
        {
            return Ok(known);
        }
        let reaches =
            match self.session.ask_briefly(PROBE_NODES, |solver| solver.reaches(board, target)) {
                Err(Error::Unproven(_)) => return Ok(None),
                reaches => reaches.map_err(Stop::Search)?,
            };
        let proved = if reaches { Bounds::at_least(target) } else { Bounds::at_most(target - 1) };
        let proved = self.case.unit.scores(self.case.unit.values(proved));
        self.learn(moves, board, Fact::new(proved, None, PROBE_NODES))?;
        Ok(Some(reaches))
    }

    /// The test that decides whether `mv` passes `test`, and the answer there which means that it does. It expects the other.
    pub fn after(&self, test: &Test<'a, P>, mv: Move<P>) -> (Test<'a, P>, bool) {
        let step = self.session.game().play(&test.board, mv);
        let (rest, again) = (test.target - step.points(), step.moves_again());
        let (moves, target) =
            ([&test.moves[..], &[mv]].concat(), if again { rest } else { 1 - rest });
        (Test { moves, target, board: step.into_position(), expects_yes: !again }, again)
    }

    fn plan(&mut self, wanted: usize) -> Planning<P, Plan> {
        let (goals, first_moves) = self.goals()?;
        let (mut open, mut jobs) = (VecDeque::from(goals), Vec::new());
        let mut planned = FxHashSet::default();
        // Breadth first, so that the jobs are as large as they can be, and share the least.
        while let Some(test) = open.pop_front() {
            let key = self.session.game().key(&test.board);
            if jobs.len() + open.len() + 1 >= wanted && !self.divided.contains(&key) {
                jobs.push(job::word(&self.case, &test.moves, test.target));
                continue;
            }
            let mut parts = self.divide(&test)?;
            let game = self.session.game();
            parts.retain(|part| planned.insert((game.key(&part.board), part.target)));
            match parts.len() {
                1 => parts.into_iter().for_each(|only| open.push_front(only)),
                _ => open.extend(parts),
            }
        }
        let known = self.ledger.known(self.session.game(), self.root)?;
        Ok(Plan { jobs, range: known.bounds(), first_moves })
    }

    /// The tests, one move on, that would settle `test` if they went as expected.
    fn divide(&mut self, test: &Test<'a, P>) -> Planning<P, Vec<Test<'a, P>>> {
        let game = self.session.game();
        let (mut parts, mut failures, mut is_settled) = (Vec::new(), 0, false);
        for mv in game.candidates(&test.board) {
            let (part, passes) = self.after(test, mv);
            let known = self.ledger.known(game, &part.board)?;
            match known.reaches(part.target) {
                None => parts.push((!self.divided.contains(&game.key(&part.board)), part, passes)),
                Some(answer) if answer == passes => is_settled = true,
                Some(_) => failures += usize::from(known.nodes > PROBE_NODES),
            }
        }
        let is_one_enough = test.expects_yes && failures < FAILURES_TO_DOUBT;
        // A move that is partly proved goes before a new one.
        parts.sort_by_key(|(is_new, ..)| *is_new);
        let mut open = Vec::new();
        for (_, part, passes) in parts {
            if is_settled || is_one_enough && !open.is_empty() {
                break;
            }
            match self.probe(&part)? {
                None => open.push(Test { expects_yes: is_one_enough == passes, ..part }),
                Some(answer) => is_settled = answer == passes,
            }
        }
        if is_settled || open.is_empty() {
            (0..=test.moves.len())
                .rev()
                .try_for_each(|length| self.back_up(&test.moves[..length]))?;
            return Err(Stop::Outdated);
        }
        Ok(open)
    }
}
