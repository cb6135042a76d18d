//! A case's explanation, within the limits for one case.

use game_kit::Notation;
use game_kit::internal::{Explanation, MoveRanges, Reviewed, Situation, move_ranges};
use search::{Bounds, Error, Solution};
use serde_json::{Value, json};

use super::partial::Partial;
use super::solver::CaseSolver;
use crate::problem::{Move, Position, Problem, Searched};

/// The part of the limits for the whole explanation. If that fails, the rest finds a range for each move.
const WHOLE_SHARE: f64 = 0.8;

/// An explanation, or what is known when there is none.
pub enum Explained<M> {
    /// Every move's value, and the lines.
    Whole(Explanation<M>),
    /// What is proven of the position, and of each move.
    Part(Partial<M>, MoveRanges<M>),
}

impl<P: Problem> CaseSolver<'_, P> {
    /// Every move's value, and the lines.
    pub fn explain(&mut self, position: &Position<P>) -> Searched<P, Explained<Move<P>>> {
        let (has_lengths, standing) = (self.problem.rules().win().is_some(), self.standing.clone());
        self.with(position, |session, root| {
            session.allow(WHOLE_SHARE);
            // The value comes first, so that it is known even if some poor move is too hard to value.
            let solution = match session.ask(|solver| solver.solve(root)) {
                Ok(solution) => solution,
                Err(error) => {
                    standing.leave_root();
                    return Ok(Explained::Part(
                        Partial::from_error(error)?,
                        move_ranges(session, root)?,
                    ));
                }
            };
            let explanation = session.ask(|solver| solver.analyze(root)).and_then(|analysis| {
                session.allow(1.0);
                Ok(Explanation::new(analysis, session.ask(|solver| solver.best_line(root))?))
            });
            standing.leave_root();
            match explanation {
                Ok(mut explanation) => {
                    if has_lengths {
                        explanation.add_lengths(session, root);
                    }
                    Ok(Explained::Whole(explanation))
                }
                Err(error) => {
                    let partial = Partial {
                        range: Bounds::exact(solution.value),
                        best_move: solution.best_move,
                        value: Some(solution.value),
                        missing: "every move's value and the best line",
                        ..Partial::from_error(error)?
                    };
                    Ok(Explained::Part(partial, move_ranges(session, root)?))
                }
            }
        })
    }

    /// The value and the first best move, unless the limits are reached.
    pub fn solve(&mut self, position: &Position<P>) -> Searched<P, Option<Solution<Move<P>>>> {
        match self.with(position, |session, root| session.ask(|solver| solver.solve(root))) {
            Err(Error::Unproven(_)) => Ok(None),
            solved => solved.map(Some),
        }
    }
}

impl<M: Copy + Eq> Explained<M> {
    /// The explanation of the case with this number.
    pub fn json<N: Notation<Move = M>>(&self, number: u64, now: &Situation<'_, N>) -> Value {
        let mut object = json!({
            "case": number, "to_move": now.player_name(now.mover), "value": null, "moves": null, "line": null, "main_line": null,
        });
        match self {
            Self::Whole(Explanation { analysis, line, main_line, ends_in }) => {
                object["value"] = json!(now.result(analysis.value));
                let valued = |(&(mv, value), ends_in): (&(M, _), &Option<usize>)| {
                    let mut object =
                        json!({ "move": now.move_name(mv), "value": now.result(value) });
                    if now.game.win().is_some() {
                        object["ends_in"] = json!(ends_in);
                    }
                    object
                };
                object["moves"] = analysis.moves.iter().zip(ends_in).map(valued).collect();
                let names = |line: &[M]| {
                    now.along(line).iter().map(|(now, mv)| now.move_name(*mv)).collect()
                };
                (object["line"], object["main_line"]) = (names(line), names(main_line));
            }
            Self::Part(partial, ranges) => {
                partial.add_to(&mut object, now);
                let ranged = |&(mv, worth): &(M, Bounds)| {
                    let results = now.results(worth);
                    json!({ "move": now.move_name(mv), "lower": results.lower(), "upper": results.upper() })
                };
                object["ranges"] = ranges.iter().map(ranged).collect();
            }
        }
        object
    }
}

/// A move that led to the position which is explained.
pub fn reviewed_json<N: Notation>(one: &Reviewed<'_, N>) -> Value {
    let ([before, after], now) = (one.results(), &one.before);
    let best_move = one.best.and_then(|best| best.best_move).map(|mv| now.move_name(mv));
    json!({
        "move": now.move_name(one.mv), "by": now.player_name(now.mover), "value": after, "best_value": before, "best_move": best_move,
    })
}
