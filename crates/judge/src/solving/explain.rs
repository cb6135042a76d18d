//! A case's explanation, within the limits for one case.

use game_kit::Notation;
use game_kit::internal::{Explanation, Situation};
use search::Bounds;
use serde_json::{Value, json};

use super::partial::Partial;
use super::reply::Reply;
use super::solver::CaseSolver;
use crate::problem::{Move, Position, Problem, Searched};

type Explained<M> = Reply<Explanation<M>, M>;

impl<P: Problem> CaseSolver<'_, P> {
    /// Every move's value, and the best line.
    pub fn explain(&mut self, position: &Position<P>) -> Searched<P, Explained<Move<P>>> {
        self.with(position, |session, root| {
            // The value comes first, so that it is known even if some poor move is too hard to value.
            let solution = match session.ask(|solver| solver.solve(root)) {
                Ok(solution) => solution,
                Err(error) => return Partial::from_error(error).map(Reply::Unproven),
            };
            let explanation = session.ask(|solver| solver.analyze(root)).and_then(|analysis| {
                Ok(Explanation { analysis, line: session.ask(|solver| solver.best_line(root))? })
            });
            Ok(match Reply::from_search(explanation)? {
                Reply::Unproven(partial) => Reply::Unproven(Partial {
                    range: Bounds::exact(solution.value),
                    best_move: solution.best_move,
                    value: Some(solution.value),
                    missing: "every move's value and the best line",
                    ..partial
                }),
                proven => proven,
            })
        })
    }
}

impl<M: Copy> Explained<M> {
    /// The explanation of the case with this number.
    pub fn json<N: Notation<Move = M>>(&self, number: u64, now: &Situation<'_, N>) -> Value {
        let mut object = json!({ "case": number, "to_move": now.player_name(now.mover), "value": null, "moves": null, "line": null });
        match self {
            Self::Proven(Explanation { analysis, line }) => {
                object["value"] = json!(now.result(analysis.value));
                object["moves"] = (analysis.moves.iter())
                    .map(|&(mv, value)| json!({ "move": now.move_name(mv), "value": now.result(value) }))
                    .collect();
                let name = |now: &mut Situation<'_, N>, &mv: &M| {
                    Some(std::mem::replace(now, now.after(mv)).move_name(mv))
                };
                object["line"] = line.iter().scan(now.clone(), name).collect();
            }
            Self::Unproven(partial) => partial.add_to(&mut object, now),
        }
        object
    }
}
