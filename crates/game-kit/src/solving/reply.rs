//! One case's answer, or what is known when there is none.

use search::{Bounds, Error, Game, Outlook, Solver};
use serde_json::{Value, json};

use super::partial::Partial;
use super::problem::{CaseOf, Move, Position, Problem, Searched};
use super::question::{Answer, Question};
use super::solver::CaseSolver;

/// With a time limit, this part of the limits goes to the proof. The rest finds a sensible move.
const PROOF_SHARE: f64 = 0.9;

/// What a search within limits comes to. `M` is the move, and `A` is what was asked for.
pub enum Reply<M, A = Answer<M>> {
    Proven(A),
    Unproven(Partial<M>),
}

impl<M: Copy> Reply<M> {
    /// Running out of budget is a reply, and any other error stays one.
    #[inline]
    pub fn from_search(searched: Result<Answer<M>, Error<M>>) -> Result<Self, Error<M>> {
        searched.map(Self::Proven).or_else(|error| Partial::from_error(error).map(Self::Unproven))
    }

    fn from_outlook(
        question: Question,
        outlook: Result<Outlook<M>, Error<M>>,
    ) -> Result<Self, Error<M>> {
        Ok(match outlook {
            Ok(seen) if seen.exact => Self::Proven(question.answer(seen.value, seen.best_move)),
            Ok(seen) => Self::Unproven(Partial::from_outlook(seen)),
            Err(error) => Self::Unproven(Partial::from_error(error)?),
        })
    }

    /// Writes what `solve` prints for the case: any blank line before it, and the answer or what stands in for it.
    #[inline]
    pub fn write<P: Problem<Rules: Game<Move = M>>>(
        &self,
        problem: &P,
        case: &CaseOf<P>,
        out: &mut String,
    ) {
        if case.follows_gap {
            out.push('\n');
        }
        match self {
            Self::Proven(answer) => problem.write_answer(case, answer, out),
            Self::Unproven(partial) => *out += &partial.line(&problem.situation(&case.position)),
        }
        out.push('\n');
    }

    /// Adds `answer` to a JSON object, and if that is null, what is known.
    pub fn add_to<P: Problem<Rules: Game<Move = M>>>(
        &self,
        object: &mut Value,
        problem: &P,
        case: &CaseOf<P>,
    ) {
        let now = problem.situation(&case.position);
        object["answer"] = Value::Null;
        match self {
            Self::Proven(answer) => {
                object["answer"] = json!(problem.answer_line(case, answer));
                if !P::HAS_JUDGE {
                    object["value"] = json!(now.result(answer.value()));
                    object["move"] = json!(answer.best_move.map(|mv| now.move_name(mv)));
                }
            }
            Self::Unproven(partial) => partial.add_to(object, &now),
        }
    }
}

impl<P: Problem> CaseSolver<'_, P> {
    /// Proves the answer, or with `depth`, looks that far ahead.
    #[inline]
    pub fn reply(
        &mut self,
        position: &Position<P>,
        depth: Option<u32>,
    ) -> Searched<P, Reply<Move<P>>> {
        let question = self.problem.question(position);
        // A look to the end of the game is a proof, and the table and the hints find that far sooner.
        let depth = depth
            .filter(|&depth| depth < self.problem.moves_left(position))
            .map(|depth| depth as usize);
        let reply = self.with(position, |solver, root| match depth {
            Some(depth) if solver.budget().is_limited() => {
                Reply::from_outlook(question, solver.deepen(root, depth))
            }
            Some(depth) => Reply::from_outlook(question, solver.look_ahead(root, depth)),
            None if solver.budget().time_limit().is_some() => {
                prove_or_guess(question, solver, root)
            }
            None => Reply::from_search(question.ask(solver, root)),
        })?;
        Ok(self.conclude(position, reply))
    }

    /// Adds what earlier runs have reported to the `reply` of the last search, and puts what is new in the journal.
    #[inline]
    pub fn conclude(&self, position: &Position<P>, mut reply: Reply<Move<P>>) -> Reply<Move<P>> {
        if self.settings.journal.is_none() && matches!(reply, Reply::Proven(_)) {
            return reply;
        }
        let mut known = self.recalled();
        if let Reply::Unproven(partial) = &mut reply {
            known.share_with(partial);
            // The question may ask for less than the value, so a range can be enough.
            reply = self
                .problem
                .question(position)
                .settled_by(known.range, &known.moves)
                .map_or(reply, Reply::Proven);
        }
        if let Reply::Proven(answer) = &reply {
            known.add_answer(answer);
        }
        self.record(position, &known);
        reply
    }
}

fn prove_or_guess<G: Game>(
    question: Question,
    solver: &mut Solver<G>,
    root: &G::Position,
) -> Result<Reply<G::Move>, Error<G::Move>> {
    let answer =
        solver.within(solver.budget().first(PROOF_SHARE), |solver| question.ask(solver, root));
    let proven = match Reply::from_search(answer)? {
        Reply::Unproven(proven) => proven,
        answer => return Ok(answer),
    };
    // The table may have dropped the proof of the best move so far, and `choose` has to weigh it against a guess.
    if let (Some(mv), Some(least)) = (proven.best_move, proven.least_worth) {
        let step = solver.game().play(root, mv);
        solver.accept(
            step.position(),
            step.value_after(Bounds::at_least(least)),
            solver.stats().nodes,
        )?;
    }
    Ok(match Reply::from_outlook(question, solver.choose(root))? {
        Reply::Unproven(guess) => {
            Reply::Unproven(Partial { range: guess.range.intersect(proven.range), ..guess })
        }
        answer => answer,
    })
}
