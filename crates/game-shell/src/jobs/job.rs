//! One part of a proof, as a word that holds all that a worker needs.

use search::{Bounds, MAX_SCORE, Score};

use crate::erased::{Move, Position};
use crate::journal::{CaseJournal, Sink, question_of};
use crate::place::Place;
use crate::problem::{OTHER_BUILD, Problem};
use crate::report::{Searched, reply};
use crate::solving::{CaseSolver, Settings};
use crate::text::clipped;

const VERSION: &str = "job1";

/// A worker reports only proofs this near to its job and this costly, since those are what a finer plan can use.
const REPORTED_MOVES: usize = 4;
const REPORTED_NODES: u64 = 2000;

/// One or more subgoals on one case, which share a table. As a word, `job1/QUESTION/MOVES/VALUE`, with a further
/// `/MOVES/VALUE` for each further subgoal. For a user's game, the program's build follows `job1`.
pub struct Job {
    pub problem: Problem,
    start: Position,
    subgoals: Vec<JobGoal>,
}

/// After these moves, is the value at least `target`?
struct JobGoal {
    moves: Vec<Move>,
    /// Where the moves lead.
    position: Position,
    /// In the search's scores.
    target: Score,
}

/// The word for a job whose `subgoals` are each some moves and a target in scores.
pub(super) fn word(case: &CaseJournal, subgoals: &[(Vec<Move>, Score)]) -> String {
    subgoals.iter().fold(
        format!("{VERSION}{}/{}", case.problem.build(), case.question),
        |word, (moves, target)| {
            let value = case.values(Bounds::at_least(*target)).lower().unwrap_or_default();
            format!("{word}/{}/{value}", case.text(&Place::after(moves)))
        },
    )
}

impl Job {
    /// The job that `word` is, or what is wrong with it. `read_case` undoes the [`case_word`](crate::problem::AnyProblem::case_word)
    /// of the game with this `name`.
    pub fn read(
        word: &str,
        name: &str,
        read_case: impl FnOnce(&str) -> Option<(Problem, Position)>,
    ) -> Result<Self, String> {
        let shown = |part: &str| clipped(part, 60);
        let parts: Vec<&str> = word.trim().split('/').collect();
        let (head, subgoals) = match parts.as_chunks::<2>() {
            ([head @ [version, _], subgoals @ ..], [])
                if version.split('+').next() == Some(VERSION) && !subgoals.is_empty() =>
            {
                (head, subgoals)
            }
            _ => {
                return Err(format!(
                    "`{}` is not of the form {VERSION}/QUESTION/MOVES/VALUE",
                    shown(word)
                ));
            }
        };
        let &[version, asked] = head;
        let (game, case) = asked.split_once(':').unwrap_or((asked, ""));
        // A name has been escaped if it has more than letters, digits and `-_.`.
        if game != name && !game.contains('%') {
            return Err(format!("it is for `{}`, and this is {name}", shown(game)));
        }
        let case = read_case(case);
        if case.as_ref().is_some_and(|(problem, _)| !problem.trusts(version)) {
            return Err(OTHER_BUILD.into());
        }
        let (problem, start) = case
            .filter(|(problem, start)| question_of(problem, start) == asked)
            .ok_or_else(|| format!("`{}` is not a position of this game", shown(asked)))?;
        let subgoal = |&[moves, target]: &[&str; 2]| {
            let (Place { moves, .. }, position) =
                (problem.move_words(&start).read(problem.rules(), &start, moves))
                    .filter(|(place, _)| !place.is_job && place.variant.is_none())
                    .ok_or_else(|| format!("`{}` are not legal moves there", shown(moves)))?;
            let target = (target.parse::<Score>().ok())
                .and_then(|value| value.checked_mul(problem.question(&start).unit()))
                .filter(|target| (-MAX_SCORE + 1..=MAX_SCORE).contains(target))
                .ok_or_else(|| format!("`{}` is not a value", shown(target)))?;
            Ok(JobGoal { moves, position, target })
        };
        let subgoals = subgoals.iter().map(subgoal).collect::<Result<_, String>>()?;
        Ok(Self { problem, start, subgoals })
    }

    /// Gives `sink` the lines of its proofs, and after them each subgoal's own. Returns whether it was finished within the limits.
    pub fn work(&self, settings: Settings, sink: Sink) -> Searched<bool> {
        let Self { problem, start, subgoals } = self;
        let case = CaseJournal::new(problem, start, sink);
        let mut solver = CaseSolver::new(problem, settings);
        // The hinted game is built for the last position that all the subgoals share, where it can be faster than for the case's.
        let shared = (0..).zip(&subgoals[0].moves).take_while(|&(ply, mv)| {
            subgoals.iter().all(|subgoal| subgoal.moves.get(ply) == Some(mv))
        });
        let position = problem.after(start, &subgoals[0].moves[..shared.count()]);
        let proven = solver.proven.clone();
        solver.with(&position, |solver, _| {
            if subgoals.len() > 1 {
                proven.leave_root();
            }
            let mut settled: Vec<&[Move]> = Vec::new();
            for subgoal @ &JobGoal { ref moves, ref position, target } in subgoals {
                if settled.iter().any(|way| moves.starts_with(way)) {
                    continue;
                }
                let is_wanted =
                    |nodes: u64, moves: usize| nodes >= REPORTED_NODES && moves <= REPORTED_MOVES;
                case.listen(solver, moves, is_wanted);
                let scores =
                    match reply(solver.reaches(&problem.root(solver.game(), position), target))? {
                        Ok(true) => Bounds::at_least(target),
                        Ok(false) => Bounds::at_most(target - 1),
                        Err(_) => Bounds::ANY,
                    };
                case.write(&Place::job(moves), scores, solver.nodes());
                if scores == Bounds::ANY {
                    return Ok(false);
                }
                settled.extend(self.settled_by(subgoal, scores.lower().is_some()));
            }
            Ok(true)
        })
    }

    /// The moves to the position before `subgoal`, if its `answer` shows that the last move is good enough there. One such
    /// move is all that a position needs, so the job leaves out its other subgoals that follow that position. That proves
    /// nothing by itself: the next plan asks again for any that it still needs.
    fn settled_by<'t>(&self, subgoal: &'t JobGoal, answer: bool) -> Option<&'t [Move]> {
        let Self { problem, start, .. } = self;
        let (&last, way) = subgoal.moves.split_last()?;
        // An answer that names the first best move needs the other first moves too.
        let needs_the_rest = way.is_empty() && problem.question(start).names_a_move(MAX_SCORE);
        let good_answer = problem.rules().play(&problem.after(start, way), last).moves_again();
        (answer == good_answer && !needs_the_rest).then_some(way)
    }
}
