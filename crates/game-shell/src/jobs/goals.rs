//! What a case's answer still needs, as subgoals for the planner to divide.

use rustc_hash::{FxHashMap, FxHashSet};
use search::{MAX_SCORE, Score};

use super::planner::{GiveUp, PROBE_NODES, Plan, Planner, Planning, Subgoal, share_out};
use crate::erased::{Move, Position};
use crate::report::{Searched, reply};
use crate::situation::{legal_moves, repeats};
use crate::solving::CaseSolver;

const NODES_FOR_A_GUESS: u64 = 20_000;
/// In the search for the first best move, so many moves are tried at once. Subgoals of moves after it are wasted.
const MOVES_AT_ONCE: usize = 4;
/// So many subgoals of the value follow the guess. After that the guess is taken to be poor, and each subgoal has to
/// narrow the range by twice as much as the last, up to half of it.
const GUESSED_SUBGOALS: u32 = 6;

/// How many probes, and how many fresh starts, are allowed for each job that is wanted. Without a limit, planning
/// could turn into solving.
const EFFORT_PER_JOB: usize = 8;
const LEAST_EFFORT: usize = 128;

/// Plans about `wanted` jobs for a case. The settings have to have a journal, and what planning proves goes in that.
/// Once their limits are reached, the rest of the plan is made without searching, and may have fewer jobs.
pub fn plan(
    solver: &mut CaseSolver,
    start: &Position,
    wanted: usize,
    tick: &dyn Fn(usize),
) -> Searched<Plan> {
    if repeats(solver.problem.rules(), start) {
        // A pass over every position cannot be divided, so it is made here.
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
    /// The subgoals, and a plan that has no jobs yet. First comes as much of the value as the answer depends on, and
    /// then the first best move, if the answer names that.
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

    /// Subgoals of the first few moves that may yet reach the target of `whole`, up to one that is expected to.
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
        // The last is the likeliest to be the best move, and so to have the costliest proof.
        open.reverse();
        share_out(1.0, &mut open);
        Ok(open)
    }

    /// Is the guess, rounded to a value, at least the target?
    fn expects_yes(&mut self, subgoal: &Subgoal) -> Planning<bool> {
        let unit = self.journal.case.unit;
        Ok((self.guess(&subgoal.board)? + unit / 2).div_euclid(unit) * unit >= subgoal.target)
    }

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
