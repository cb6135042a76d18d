//! One part of a proof, as a word that a worker needs nothing else for.

use std::sync::Arc;

use game_kit::internal::clipped;
use search::{Bounds, Error, Score};

use super::contents::{CaseJournal, Journal, Sink};
use super::place::{Names, Place, played, question};
use crate::problem::{Move, Position, Problem, Searched};
use crate::solving::{CaseSolver, Settings};

const VERSION: &str = "job1";
/// A worker reports only proofs this near to its job and this costly, since those are what a finer plan can use.
const REPORTED_MOVES: usize = 4;
const REPORTED_NODES: u64 = 2000;

/// After these moves from this case, is the value at least this? As a word, `job1/QUESTION/MOVES/VALUE`.
pub struct Job<P: Problem> {
    problem: P,
    start: Position<P>,
    moves: Vec<Move<P>>,
    /// Where they lead.
    position: Position<P>,
    target: Score,
}

/// The word for a job. The `target` is in scores.
pub(super) fn word<M: Copy + Eq>(case: &CaseJournal<M>, moves: &[M], target: Score) -> String {
    let place = case.names.write(&Place { is_job: false, ..Place::job(moves) });
    let value = case.unit.values(Bounds::at_least(target)).lower().unwrap_or_default();
    format!("{VERSION}/{}/{place}/{value}", case.question)
}

impl<P: Problem> Job<P> {
    /// The job that `word` is, or what is wrong with it.
    pub fn read(word: &str) -> Result<Self, String> {
        let shown = |part: &str| clipped(part, 60);
        let [VERSION, asked, moves, target] = word.trim().split('/').collect::<Vec<_>>()[..] else {
            return Err(format!(
                "`{}` is not of the form {VERSION}/QUESTION/MOVES/VALUE",
                shown(word)
            ));
        };
        let (game, setup) = asked.split_once(':').unwrap_or((asked, ""));
        if game != P::NAME {
            return Err(format!("it is for `{}`, and this is {}", shown(game), P::NAME));
        }
        let (problem, start) = P::from_question(setup)
            .filter(|(problem, start)| question(problem, start) == asked)
            .ok_or_else(|| format!("`{}` is not a position of this game", shown(asked)))?;
        let rules = problem.rules();
        let (position, moves) = (Names::new(rules, &start).read(moves))
            .filter(|place| !place.is_job && place.variant.is_none())
            .and_then(|place| Some((played(rules, start.clone(), &place.moves)?, place.moves)))
            .ok_or_else(|| format!("`{}` are not legal moves there", shown(moves)))?;
        let target =
            target.parse::<i16>().map_err(|_| format!("`{}` is not a value", shown(target)))?;
        Ok(Self { problem, start, moves, position, target: target.into() })
    }

    /// Gives `sink` the lines of its proofs, and last the job's own. Returns whether it was finished within the limits.
    pub fn work(&self, settings: Settings<'_>, sink: Sink) -> Searched<P, bool> {
        let Self { problem, start, moves, position, .. } = self;
        let case = Arc::new(Journal::new(sink).case(problem, start));
        let (listener, before, here) = (Arc::clone(&case), moves.clone(), position.clone());
        let target = self.target * case.unit.0;

        let mut solver = CaseSolver::new(problem, settings);
        let reaches = solver.with(position, |session, root| {
            session.ask(|solver| {
                solver.on_proof(move |game, board, scores, nodes| {
                    let place = (nodes >= REPORTED_NODES)
                        .then(|| Place::of::<P>(game, &here, board))
                        .flatten();
                    if let Some(mut place) =
                        place.filter(|place| place.moves.len() <= REPORTED_MOVES)
                    {
                        place.moves.splice(..0, before.iter().copied());
                        listener.write(&place, scores, nodes);
                    }
                });
                solver.reaches(root, target)
            })
        });
        let scores = match reaches {
            Ok(true) => Bounds::at_least(target),
            Ok(false) => Bounds::at_most(target - 1),
            Err(Error::Unproven(_)) => Bounds::ANY,
            Err(error) => return Err(error),
        };
        case.write(&Place::job(moves), scores, solver.spent.nodes);
        Ok(scores != Bounds::ANY)
    }
}
