//! One part of a proof, as a word that holds all that a worker needs.

use search::{Bounds, Error, Game, MAX_SCORE, Score};

use super::case::{CaseJournal, Sink, question_of};
use super::place::Place;
use crate::solving::{CaseSolver, Move, Position, Problem, Searched, Settings};
use crate::text::clipped;

const VERSION: &str = "job1";

/// A worker reports only proofs this near to its job and this costly, since those are what a finer plan can use.
const REPORTED_MOVES: usize = 4;
const REPORTED_NODES: u64 = 2000;

/// One or more tests on one case, which share a table. As a word, `job1/QUESTION/MOVES/VALUE`, with a further
/// `/MOVES/VALUE` for each further test.
pub struct Job<P: Problem> {
    problem: P,
    start: Position<P>,
    tests: Vec<JobTest<P>>,
}

/// After these moves, is the value at least `target`?
struct JobTest<P: Problem> {
    moves: Vec<Move<P>>,
    /// Where the moves lead.
    position: Position<P>,
    /// In the search's scores.
    target: Score,
}

/// The word for a job whose `tests` are each some moves and a target in scores.
pub(super) fn word<P: Problem>(
    case: &CaseJournal<P>,
    rules: &P::Rules,
    tests: &[(Vec<Move<P>>, Score)],
) -> String {
    tests.iter().fold(format!("{VERSION}/{}", case.question), |word, (moves, target)| {
        let value = case.values(Bounds::at_least(*target)).lower().unwrap_or_default();
        format!("{word}/{}/{value}", case.text(rules, &Place::after(moves)))
    })
}

impl<P: Problem> Job<P> {
    /// The job that `word` is, or what is wrong with it. `read_case` undoes the [`case_word`](Problem::case_word)
    /// of the game with this `name`.
    pub fn read(
        word: &str,
        name: &str,
        read_case: impl FnOnce(&str) -> Option<(P, Position<P>)>,
    ) -> Result<Self, String> {
        let shown = |part: &str| clipped(part, 60);
        let parts: Vec<&str> = word.trim().split('/').collect();
        let (&[VERSION, asked], tests @ [_, ..], []) = (
            parts.get(..2).unwrap_or_default(),
            parts.get(2..).unwrap_or_default().as_chunks::<2>().0,
            parts.as_chunks::<2>().1,
        ) else {
            return Err(format!(
                "`{}` is not of the form {VERSION}/QUESTION/MOVES/VALUE",
                shown(word)
            ));
        };
        let (game, case) = asked.split_once(':').unwrap_or((asked, ""));
        if game != name {
            return Err(format!("it is for `{}`, and this is {name}", shown(game)));
        }
        let (problem, start) = read_case(case)
            .filter(|(problem, start)| question_of(problem, start) == asked)
            .ok_or_else(|| format!("`{}` is not a position of this game", shown(asked)))?;
        let test = |&[moves, target]: &[&str; 2]| {
            let (Place { moves, .. }, position) =
                (problem.move_words(&start).read(problem.rules(), &start, moves))
                    .filter(|(place, _)| !place.is_job && place.variant.is_none())
                    .ok_or_else(|| format!("`{}` are not legal moves there", shown(moves)))?;
            let target = (target.parse::<Score>().ok())
                .and_then(|value| value.checked_mul(problem.question(&start).unit()))
                .filter(|target| (-MAX_SCORE + 1..=MAX_SCORE).contains(target))
                .ok_or_else(|| format!("`{}` is not a value", shown(target)))?;
            Ok(JobTest { moves, position, target })
        };
        let tests = tests.iter().map(test).collect::<Result<_, String>>()?;
        Ok(Self { problem, start, tests })
    }

    /// Gives `sink` the lines of its proofs, and after them each test's own. Returns whether it was finished within the limits.
    pub fn work(&self, settings: Settings<'_>, sink: Sink) -> Searched<P, bool> {
        let Self { problem, start, tests } = self;
        let (case, mut solver) =
            (CaseJournal::new(problem, start, sink), CaseSolver::new(problem, settings));
        // The hinted game is built for the last position that all the tests share, where it can be faster than for the case's.
        let shared = (0..)
            .zip(&tests[0].moves)
            .take_while(|&(ply, mv)| tests.iter().all(|test| test.moves.get(ply) == Some(mv)));
        let (position, proven) = (
            shared.fold(start.clone(), |position, (_, &mv)| problem.after(&position, mv)),
            solver.proven.clone(),
        );
        solver.with(&position, |solver, _| {
            if tests.len() > 1 {
                proven.leave_root();
            }
            let mut settled: Vec<&[Move<P>]> = Vec::new();
            for test @ &JobTest { ref moves, ref position, target } in tests {
                if settled.iter().any(|way| moves.starts_with(way)) {
                    continue;
                }
                let is_wanted =
                    |nodes: u64, moves: usize| nodes >= REPORTED_NODES && moves <= REPORTED_MOVES;
                case.listen(problem.rules(), solver, moves, is_wanted);
                let scores = match solver.reaches(&P::root(solver.game(), position), target) {
                    Ok(true) => Bounds::at_least(target),
                    Ok(false) => Bounds::at_most(target - 1),
                    Err(Error::Unproven(_)) => Bounds::ANY,
                    Err(error) => return Err(error),
                };
                case.write(problem.rules(), &Place::job(moves), scores, solver.stats().nodes);
                if scores == Bounds::ANY {
                    return Ok(false);
                }
                settled.extend(self.settled_by(test, scores.lower().is_some()));
            }
            Ok(true)
        })
    }

    /// The moves to the position before `test`, if its `answer` shows that the last move is good enough there. One such
    /// move is all that a position needs, so the job leaves out its other tests that follow that position. That proves
    /// nothing by itself: the next plan asks again for any that it still needs.
    fn settled_by<'t>(&self, test: &'t JobTest<P>, answer: bool) -> Option<&'t [Move<P>]> {
        let Self { problem, start, .. } = self;
        let (&last, way) = test.moves.split_last()?;
        // An answer that names the first best move needs the other first moves too.
        let needs_the_rest = way.is_empty() && problem.question(start).names_a_move(MAX_SCORE);
        let before = way.iter().fold(start.clone(), |position, &mv| problem.after(&position, mv));
        let good_answer = problem.rules().play(&before, last).moves_again();
        (answer == good_answer && !needs_the_rest).then_some(way)
    }
}
