//! One part of a proof, as a word that holds all that a worker needs.

use search::{Bounds, Error, MAX_SCORE, Score};

use super::case::{CaseJournal, Sink, question_of};
use super::place::Place;
use crate::solving::{CaseSolver, Move, Position, Problem, Searched, Settings};
use crate::text::clipped;

const VERSION: &str = "job1";

/// A worker reports only proofs this near to its job and this costly, since those are what a finer plan can use.
const REPORTED_MOVES: usize = 4;
const REPORTED_NODES: u64 = 2000;

/// After these moves from this case, is the value at least this? As a word, `job1/QUESTION/MOVES/VALUE`.
pub struct Job<P: Problem> {
    problem: P,
    start: Position<P>,
    moves: Vec<Move<P>>,
    /// Where the moves lead.
    position: Position<P>,
    /// In the search's scores.
    target: Score,
}

/// The word for a job. The `target` is in scores.
pub(super) fn word<P: Problem>(
    case: &CaseJournal<P>,
    rules: &P::Rules,
    moves: &[Move<P>],
    target: Score,
) -> String {
    let value = case.values(Bounds::at_least(target)).lower().unwrap_or_default();
    format!("{VERSION}/{}/{}/{value}", case.question, case.text(rules, &Place::after(moves)))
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
        let [VERSION, asked, moves, target] = word.trim().split('/').collect::<Vec<_>>()[..] else {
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
        let (Place { moves, .. }, position) =
            (problem.move_words(&start).read(problem.rules(), &start, moves))
                .filter(|(place, _)| !place.is_job && place.variant.is_none())
                .ok_or_else(|| format!("`{}` are not legal moves there", shown(moves)))?;
        let target = (target.parse::<Score>().ok())
            .and_then(|value| value.checked_mul(problem.question(&start).unit()))
            .filter(|target| (-MAX_SCORE + 1..=MAX_SCORE).contains(target))
            .ok_or_else(|| format!("`{}` is not a value", shown(target)))?;
        Ok(Self { problem, start, moves, position, target })
    }

    /// Gives `sink` the lines of its proofs, and last the job's own. Returns whether it was finished within the limits.
    pub fn work(&self, settings: Settings<'_>, sink: Sink) -> Searched<P, bool> {
        let Self { ref problem, ref start, ref moves, ref position, target } = *self;
        let (case, mut solver) =
            (CaseJournal::new(problem, start, sink), CaseSolver::new(problem, settings));
        // The hinted game is built for the job's own position, where it can be faster than for the case's.
        let reaches = solver.with(position, |solver, root| {
            let is_wanted =
                |nodes: u64, moves: usize| nodes >= REPORTED_NODES && moves <= REPORTED_MOVES;
            case.listen(problem.rules(), solver, moves, is_wanted);
            solver.reaches(root, target)
        });
        let scores = match reaches {
            Ok(true) => Bounds::at_least(target),
            Ok(false) => Bounds::at_most(target - 1),
            Err(Error::Unproven(_)) => Bounds::ANY,
            Err(error) => return Err(error),
        };
        case.write(problem.rules(), &Place::job(moves), scores, solver.spent.nodes);
        Ok(scores != Bounds::ANY)
    }
}
