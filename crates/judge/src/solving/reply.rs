//! One case's answer, or what is known when there is none.

use search::{Bounds, Error, Outlook};
use serde_json::{Value, json};

use super::partial::Partial;
use super::solver::CaseSolver;
use crate::problem::{CaseOf, Format, Move, Position, Problem, Searched};

/// With a time limit, this part of the limits goes to the proof. The rest finds a sensible move.
const PROOF_SHARE: f64 = 0.9;

/// What a search within limits comes to. `A` is the answer, and `M` the move.
pub enum Reply<A, M> {
    /// All that was asked.
    Proven(A),
    /// Less.
    Unproven(Partial<M>),
}

impl<A, M: Copy> Reply<A, M> {
    /// Running out of budget is a reply, and any other error stays one.
    #[inline]
    pub fn from_search(searched: Result<A, Error<M>>) -> Result<Self, Error<M>> {
        searched.map(Self::Proven).or_else(|error| Partial::from_error(error).map(Self::Unproven))
    }

    /// Writes what `solve` prints for the case: any blank line before it, and the answer or what stands in for it.
    #[inline]
    pub fn write<P>(&self, problem: &P, case: &CaseOf<P>, out: &mut String)
    where
        P: Format<Answer = A, Rules: search::Game<Move = M>>,
    {
        if case.follows_gap {
            out.push('\n');
        }
        match self {
            Self::Proven(answer) => problem.write_answer(case, answer, out),
            Self::Unproven(partial) => *out += &partial.line(&problem.situation(&case.position)),
        }
        out.push('\n');
    }

    /// Adds `answer`, and if that is null, what is known.
    pub fn add_to<P>(&self, object: &mut Value, problem: &P, case: &CaseOf<P>)
    where
        P: Format<Answer = A, Rules: search::Game<Move = M>>,
    {
        object["answer"] = Value::Null;
        match self {
            Self::Proven(answer) => object["answer"] = json!(problem.answer_line(case, answer)),
            Self::Unproven(partial) => partial.add_to(object, &problem.situation(&case.position)),
        }
    }
}

type Answered<P> = Searched<P, Reply<<P as Problem>::Answer, Move<P>>>;

impl<P: Problem> CaseSolver<'_, P> {
    /// Proves the answer, or with `depth`, looks that far ahead.
    #[inline]
    pub fn reply(&mut self, position: &Position<P>, depth: Option<u32>) -> Answered<P> {
        let (problem, limits) = (self.problem, self.settings.limits);
        let reply = self.with(position, |session, root| {
            // A look to the end of the game is a proof, and the table and the hints find that far sooner.
            if let Some(depth) = depth.filter(|&depth| depth < problem.moves_left(position)) {
                return seen(
                    problem,
                    position,
                    session.ask(|solver| match limits.are_set() {
                        true => solver.deepen(root, depth as usize),
                        false => solver.look_ahead(root, depth as usize),
                    }),
                );
            }
            if limits.time.is_some() {
                session.allow(PROOF_SHARE);
            }
            match Reply::from_search(problem.answer(position, root, session))? {
                Reply::Unproven(proven) if limits.time.is_some() => {
                    session.allow(1.0);
                    let outlook = session.ask(|solver| solver.choose(root));
                    Ok(match seen(problem, position, outlook)? {
                        Reply::Unproven(guess) => Reply::Unproven(proven.with(guess)),
                        answer => answer,
                    })
                }
                reply => Ok(reply),
            }
        })?;
        Ok(match reply {
            Reply::Unproven(Partial { range, value, .. }) => {
                within(problem, position, value.map_or(range, Bounds::exact))
                    .map_or(reply, Reply::Proven)
            }
            proven => proven,
        })
    }
}

/// What a search to a limited depth says.
fn seen<P: Problem>(
    problem: &P,
    position: &Position<P>,
    outlook: Searched<P, Outlook<Move<P>>>,
) -> Answered<P> {
    Ok(match Reply::from_search(outlook)? {
        Reply::Proven(seen) if seen.exact => {
            Reply::Proven(problem.answer_from(position, seen.value, seen.best_move))
        }
        Reply::Proven(seen) => within(problem, position, seen.range)
            .map_or(Reply::Unproven(Partial::from_outlook(seen)), Reply::Proven),
        Reply::Unproven(partial) => Reply::Unproven(partial),
    })
}

/// The judge may ask for less than the value, so a range can be enough.
fn within<P: Problem>(problem: &P, position: &Position<P>, range: Bounds) -> Option<P::Answer> {
    problem.answer_within(position, range.lower()?, range.upper()?)
}
