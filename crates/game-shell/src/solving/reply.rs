//! Finds the *reply* for one case (an input position). The reply is the answer, or a report of the known bounds if
//! the search reaches a limit.

use search::Bounds;

use super::solver::CaseSolver;
use crate::engine::Engine;
use crate::erased::Position;
use crate::problem::{Case, Problem};
use crate::question::{Answer, Question};
use crate::report::{Reply, Report, Searched, Stop, reply};
use crate::situation::repeats;

/// The fraction of the budget to spend on the exact search when there is a time limit. If that search does not
/// finish, the rest of the budget is used to guess a good move.
const PROOF_SHARE: f64 = 0.9;

/// Appends the output of the `solve` command for one case to `out`. The output is the answer, or an `unproven: …`
/// line if a limit was reached. A blank line comes first if the output format needs one.
#[inline]
pub fn write_reply(problem: &Problem, case: &Case, reply: &Reply, out: &mut String) {
    if case.follows_gap {
        out.push('\n');
    }
    match reply {
        Ok(answer) => problem.write_answer(case, answer, out),
        Err(report) => *out += &report.line(&problem.situation(&case.position)),
    }
    out.push('\n');
}

impl CaseSolver {
    /// Solves `position`. With a `depth`, searches only that many moves ahead.
    #[inline]
    pub fn reply(&mut self, position: &Position, depth: Option<u32>) -> Searched<Reply> {
        // Ignore the depth limit if play must end within `depth` moves. A full search then gives the same result. It is
        // also much faster, because it uses the transposition table, `Game::bounds` and move ordering.
        let depth = depth
            .filter(|&depth| self.problem.moves_left(position).is_none_or(|left| depth < left));
        let searched = if depth.is_none() && self.settings.budget.time_left().is_none() {
            self.answer(position)
        } else {
            let question = self.problem.question(position);
            let found = self.with(position, |engine, root| match depth {
                Some(depth) => engine.guess(root, Some(depth as usize)),
                None => prove_or_guess(question, engine, root),
            });
            found.map(|found| question.answer(found.value(), found.best_move))
        };
        match searched {
            Ok(answer) if self.recalled.is_none() => Ok(Ok(answer)),
            searched => Ok(self.conclude(position, reply(searched)?)),
        }
    }

    /// Combines `reply` with the bounds that earlier runs stored in the journal (a file of proofs). Together they may
    /// prove an answer that neither proves alone. Writes any new bounds to the journal.
    pub fn conclude(&self, position: &Position, reply: Reply) -> Reply {
        let mut known =
            self.recalled.as_ref().map_or(Report::NOTHING, |recalled| recalled.known.clone());
        // If several moves have the best value, the answer normally names the first. But if positions can repeat, it
        // names the one that wins soonest or loses latest. Bounds cannot identify that move, because they say nothing
        // about how long play lasts.
        let is_first = !repeats(self.problem.rules(), position);
        let reply = reply.or_else(|mut report| {
            report.add(&known);
            known.clone_from(&report);
            // The question may not need the exact value, so the bounds may be enough to answer it.
            self.problem
                .question(position)
                .settled_by(report.range, &report.moves)
                .filter(|_| is_first)
                .ok_or(report)
        });
        if let Ok(answer) = &reply {
            known.add_answer(answer, is_first);
        }
        if let Some(recalled) = &self.recalled {
            recalled.record(&known, self.spent().nodes);
        }
        reply
    }
}

/// Runs the exact search with most of the budget. If that search does not finish, uses the rest of the budget to
/// guess a move. The search for a guess may still happen to prove the exact result.
fn prove_or_guess(
    question: Question,
    engine: &mut dyn Engine,
    root: &Position,
) -> Searched<Answer> {
    let proven = match engine
        .within(engine.budget().first(PROOF_SHARE), |engine| engine.ask(root, question))
    {
        Err(Stop::Unproven(proven)) => proven,
        answer => return answer,
    };
    // The exact search proved that `mv` is worth at least `least`. `guess` needs this bound to compare `mv` with the
    // other moves. The transposition table may have evicted the bound, so store it again.
    if let (Some(mv), Some(least)) = (proven.best_move, proven.least_worth) {
        let step = engine.game().play(root, mv);
        engine.accept(
            step.position(),
            step.value_after(Bounds::at_least(least)),
            engine.nodes(),
        )?;
    }
    match engine.guess(root, None) {
        Err(Stop::Unproven(mut guess)) => {
            guess.range = guess.range.intersect(proven.range);
            Err(Stop::Unproven(guess))
        }
        exact => exact,
    }
}
