//! A *job* is one part of a proof, which a *worker* (a separate process) carries out. A job is encoded as a single
//! command-line argument that contains everything the worker needs.
//!
//! A job consists of *subgoals*. Each subgoal is a null-window test of one position. The worker reports its results as
//! lines of text for the *journal*, which is a file of proofs. The next round of jobs is planned from the journal.

use search::{Bounds, MAX_SCORE, Score};

use crate::erased::{Move, Position};
use crate::journal::{CaseJournal, Sink, question_of};
use crate::place::Place;
use crate::problem::{OTHER_BUILD, Problem};
use crate::report::{Searched, reply};
use crate::solving::{CaseSolver, Settings};
use crate::text::clipped;

const VERSION: &str = "job1";

/// While a worker searches a subgoal, it also proves bounds on the positions below. It reports such a proof only if
/// both of these hold:
///
/// - The position is at most `REPORTED_MOVES` moves below the subgoal.
/// - The proof took at least `REPORTED_NODES` nodes.
///
/// Other proofs would not help a later plan to divide the subgoal further.
const REPORTED_MOVES: usize = 4;
const REPORTED_NODES: u64 = 2000;

/// One or more subgoals for the same input position. They are searched in order, with one transposition table.
///
/// The encoding is `job1/QUESTION/MOVES/VALUE`, with one more `/MOVES/VALUE` for each additional subgoal.
///
/// - `QUESTION` identifies the game and the input position.
/// - `MOVES` is the sequence of moves that leads to the subgoal's position.
/// - `VALUE` is the subgoal's target.
///
/// For a user's own game, `job1` is followed by `+HASH`, which identifies the build of the program.
pub struct Job {
    pub problem: Problem,
    start: Position,
    subgoals: Vec<JobGoal>,
}

/// A subgoal, which tests whether the value after `moves` is at least `target`.
struct JobGoal {
    moves: Vec<Move>,
    /// The position after `moves`.
    position: Position,
    /// The target, in the search's own units. The `VALUE` in the job's text is this score divided by `Question::unit`.
    target: Score,
}

/// Encodes a job. Each subgoal is a sequence of moves and a target score.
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
    /// Parses `word` as a job for the game called `name`, or returns an error message. `read_case` parses the part of
    /// the job that encodes the game's options and the input position. It must be the inverse of the game's
    /// [`case_word`](crate::problem::AnyProblem::case_word).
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
        // If the game's name has characters other than letters, digits and `-_.`, it is percent-encoded in the job, and
        // cannot be compared with `name` here. A wrong name is still caught below, where all of `asked` is compared.
        if game != name && !game.contains('%') {
            return Err(format!("it is for `{}`, but this program is {name}", shown(game)));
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

    /// Runs the job, and sends lines for the journal to `sink`. For each subgoal, `sink` first gets the proofs that
    /// were found along the way, and then the subgoal's result. Returns false if the search reached a limit before the
    /// job was finished.
    pub fn work(&self, settings: Settings, sink: Sink) -> Searched<bool> {
        let Self { problem, start, subgoals } = self;
        let case = CaseJournal::new(problem, start, sink);
        let mut solver = CaseSolver::new(problem, settings);
        // The game's search hints, such as bounds and move ordering, are built for one position and everything
        // reachable from it. Hints for a later position can make the search faster. So play the longest common prefix
        // of the subgoals' moves, and build the hints there.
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

    /// If `answer` causes a cut-off in the parent position of `subgoal`, returns the moves that lead to the parent.
    ///
    /// One cut-off decides the parent, so the job skips its remaining subgoals below the parent. Skipping cannot make a
    /// proof wrong, because the next plan repeats any skipped subgoal that is still needed.
    fn settled_by<'t>(&self, subgoal: &'t JobGoal, answer: bool) -> Option<&'t [Move]> {
        let Self { problem, start, .. } = self;
        let (&last, way) = subgoal.moves.split_last()?;
        // If the question asks for the first best move, one good move at the root is not enough, because an earlier
        // move may be just as good.
        let needs_the_rest = way.is_empty() && problem.question(start).names_a_move(MAX_SCORE);
        let good_answer = problem.rules().play(&problem.after(start, way), last).moves_again();
        (answer == good_answer && !needs_the_rest).then_some(way)
    }
}
