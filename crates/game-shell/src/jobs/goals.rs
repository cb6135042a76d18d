//! The entry point for planning *jobs*, which are pieces of a proof that separate processes can work on. This module
//! works out which subgoals must still be answered to solve a *case* (an input position). The planner then divides
//! those subgoals into jobs.
//!
//! A *subgoal* is a null-window test: "after these moves, is the value at least this target?" A *probe* is a short
//! search with which the planner tries to answer a subgoal itself. Results are kept in a *journal*, a file of proofs.

use rustc_hash::{FxHashMap, FxHashSet};
use search::{MAX_SCORE, Score};

use super::planner::{GiveUp, PROBE_NODES, Plan, Planner, Planning, Subgoal, share_out};
use crate::erased::{Move, Position};
use crate::report::{Searched, reply};
use crate::situation::{legal_moves, repeats};
use crate::solving::CaseSolver;

const NODES_FOR_A_GUESS: u64 = 20_000;
/// To find the first best move in `Game::moves` order, a plan tests up to this many root moves in parallel. A larger
/// number means fewer plans. However, any work on the moves after the first best one is wasted.
const MOVES_AT_ONCE: usize = 4;
/// The root's value is narrowed down by a series of null-window tests. At first, the target of each test is the
/// estimated value.
///
/// After this many tests, the estimate is assumed to be poor. It is then clamped to `least + margin..=most - margin`,
/// where `least..=most` is the range of targets still worth testing. The margin roughly doubles with each test, until
/// the target is in the middle of the range, as in a binary search.
const GUESSED_SUBGOALS: u32 = 6;

/// Limits the planner's effort, so that it does not end up solving the whole position itself. The limit is
/// `LEAST_EFFORT + EFFORT_PER_JOB * wanted`, where `wanted` is the number of jobs requested. It applies separately to
/// the number of probes and to the number of times that planning restarts.
const EFFORT_PER_JOB: usize = 8;
const LEAST_EFFORT: usize = 128;

/// Plans roughly `wanted` jobs for solving the position `start`. `tick` reports progress: it is called with the number
/// of subgoals planned so far.
///
/// The solver's settings must include a journal (a file of proofs). Anything that is proved during planning is written
/// to the journal. If the solver's budget runs out, planning continues without searching, and may produce fewer jobs.
pub fn plan(
    solver: &mut CaseSolver,
    start: &Position,
    wanted: usize,
    tick: &dyn Fn(usize),
) -> Searched<Plan> {
    if repeats(solver.problem.rules(), start) {
        // A game with cycles is solved by one pass over all its positions. That pass cannot be divided into jobs, so
        // solve the game here.
        return Ok(Plan { is_proven: solver.reply(start, None)?.is_ok(), ..Plan::default() });
    }
    let root = solver.with(start, |_, root| Ok(root.clone()))?;
    let (Some(engine), Some(journal), Some(file)) =
        (&mut solver.engine, &mut solver.recalled, &solver.settings.journal)
    else {
        panic!("a plan needs a journal");
    };
    let effort = LEAST_EFFORT + EFFORT_PER_JOB * wanted;
    let mut planner = Planner {
        root,
        solver: &mut **engine,
        journal,
        guesses: FxHashMap::default(),
        divided: FxHashSet::default(),
        probed: FxHashSet::default(),
        most_probes: effort,
        tick,
    };
    let mut planned = planner.back_up_jobs().and(Err(GiveUp::Outdated));
    let mut starts = 0;
    loop {
        starts += 1;
        planned = match planned {
            Ok(plan) => return Ok(plan),
            Err(GiveUp::Outdated) => {
                planner.goals().and_then(|goals| planner.plan(goals, wanted, starts < effort))
            }
            Err(GiveUp::Journal(clash)) => return Err(file.refuse(clash)),
            Err(GiveUp::Search(stop)) => return Err(file.blame(stop)),
        };
    }
}

impl Planner<'_> {
    /// Returns the top-level subgoals, and a plan that has no jobs yet.
    ///
    /// The case's `Question` says how precisely the root's value must be known.
    ///
    /// - While the bounds on the value are too wide, there is one subgoal, which tests the value.
    /// - After that, if the question also asks for a move, the subgoals look for the first best move.
    fn goals(&mut self) -> Planning<(Vec<Subgoal>, Plan)> {
        let root = self.root.clone();
        let question = self.journal.case.problem.question(&self.journal.case.start);
        let moves = legal_moves(self.solver.game(), &root);
        let case = &self.journal.case;
        let range = case.scores(case.values(self.known(&root)?.bounds()));
        let (least, most) = question.open_targets(range).into_inner();

        let target = range.lower().unwrap_or(most);
        let mut whole = Subgoal {
            moves: Vec::new(),
            board: root,
            target,
            expects_yes: true,
            good_answer: true,
            share: 1.0,
        };
        let mut goals = Vec::new();
        if least <= most {
            let stride =
                (1 << self.journal.root_lines.saturating_sub(GUESSED_SUBGOALS).min(30)) - 1;
            let margin = stride.min((most - least) / 2);
            whole.target = self.guess(&whole.board)?.clamp(least + margin, most - margin);
            whole.expects_yes = self.expects_yes(&whole)?;
            if self.probe(&whole, PROBE_NODES)?.is_some() {
                return Err(GiveUp::Outdated);
            }
            goals.push(Subgoal { moves: Vec::new(), board: whole.board.clone(), ..whole });
        } else if question.names_a_move(target) {
            goals = self.first_best_move(&whole, &moves)?;
        }
        let mut settled_moves = 0;
        for &mv in &moves {
            let part = self.after(&whole, mv);
            settled_moves +=
                usize::from(self.known(&part.board)?.bounds().reaches(part.target).is_some());
        }
        Ok((goals, Plan { range, first_moves: moves.len(), settled_moves, ..Plan::default() }))
    }

    /// Returns subgoals for the first few root moves that are still undecided. `whole` is the subgoal for the root, and
    /// each returned subgoal tests whether one move reaches `whole.target`. The list stops at the first move that is
    /// known or expected to reach that target.
    fn first_best_move(&mut self, whole: &Subgoal, moves: &[Move]) -> Planning<Vec<Subgoal>> {
        let mut open = Vec::new();
        for &mv in moves {
            let mut part = self.after(whole, mv);
            let answer = self.probe(&part, PROBE_NODES)?;
            part.expects_yes = answer.map_or_else(|| self.expects_yes(&part), Ok)?;
            let is_last = part.expects_yes == part.good_answer;
            open.extend(answer.is_none().then_some(part));
            if is_last || open.len() == MOVES_AT_ONCE {
                break;
            }
        }
        // `share_out` needs the hardest subgoal first. The last move in `open` is the most likely to be the best move,
        // so its proof is probably the most expensive.
        open.reverse();
        share_out(1.0, &mut open);
        Ok(open)
    }

    /// Returns true if the estimated value of the subgoal's position reaches the subgoal's target. The estimate is
    /// first rounded to the nearest multiple of `unit`, because every real value is such a multiple.
    fn expects_yes(&mut self, subgoal: &Subgoal) -> Planning<bool> {
        let unit = self.journal.case.unit;
        Ok((self.guess(&subgoal.board)? + unit / 2).div_euclid(unit) * unit >= subgoal.target)
    }

    /// Estimates the value of `board` with a short search, and caches the estimate.
    fn guess(&mut self, board: &Position) -> Planning<Score> {
        let key = self.solver.game().key(board);
        if let Some(&guess) = self.guesses.get(&key) {
            return Ok(guess);
        }
        let budget = self.solver.budget().divided(2, NODES_FOR_A_GUESS);
        let guess = match reply(self.solver.within(budget, |solver| solver.guess(board, None)))
            .map_err(GiveUp::Search)?
        {
            Ok(answer) => answer.value(),
            Err(report) => report.estimate.map_or_else(
                || self.solver.game().estimate(board).clamp(-MAX_SCORE, MAX_SCORE),
                |guess| guess.0,
            ),
        };
        Ok(*self.guesses.entry(key).or_insert(guess))
    }
}
