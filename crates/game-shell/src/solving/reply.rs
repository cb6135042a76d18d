//! One case's answer, or what is known when there is none.

use search::Bounds;

use super::solver::CaseSolver;
use crate::engine::Engine;
use crate::erased::Position;
use crate::problem::{Case, Problem};
use crate::question::{Answer, Question};
use crate::report::{Reply, Report, Searched, Stop, reply};
use crate::situation::repeats;

/// With a time limit, this part of the limits goes to the proof. The rest finds a sensible move.
const PROOF_SHARE: f64 = 0.9;

/// Writes what `solve` prints for the case: any blank line before it, and the answer or what stands in for it.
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
    /// Proves the answer, or with `depth`, looks that far ahead.
    #[inline]
    pub fn reply(&mut self, position: &Position, depth: Option<u32>) -> Searched<Reply> {
        // A look to the end of the game is a proof, and the table and the hints find that far sooner.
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

    /// Adds what earlier runs have reported to the `reply` of the last search, and puts what is new in the journal.
    pub fn conclude(&self, position: &Position, reply: Reply) -> Reply {
        let mut known =
            self.recalled.as_ref().map_or(Report::NOTHING, |recalled| recalled.known.clone());
        // In a game that repeats, the best move is the quickest and not the first, which no range can tell.
        let is_first = !repeats(self.problem.rules(), position);
        let reply = reply.or_else(|mut report| {
            report.add(&known);
            known.clone_from(&report);
            // The question may ask for less than the value, so a range can be enough.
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

/// Gives most of the time to the proof. If that is too little, the rest goes to a guess, which may still turn out exact.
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
    // The table may have dropped the proof of the best move so far, and the guess has to be weighed against it.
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
