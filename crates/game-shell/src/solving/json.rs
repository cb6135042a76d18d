//! Converts answers, explanations and search trees to JSON. The names and the order of the fields must not change
//! between releases.

use search::Bounds;
use serde_json::{Value, json};

use crate::drawing::{DrawnNode, Kind};
use crate::erased::{Move, Rules};
use crate::explaining::{Explanation, Reviewed};
use crate::problem::{Case, Problem};
use crate::report::Reply;
use crate::situation::Situation;

/// Adds the `answer` field to a JSON object. If the search reached a limit before proving the answer, sets `answer`
/// to null and also adds the known bounds.
pub fn add_reply(problem: &Problem, case: &Case, reply: &Reply, object: &mut Value) {
    let now = problem.situation(&case.position);
    object["answer"] = json!(reply.as_ref().ok().map(|answer| problem.answer_line(case, answer)));
    match reply {
        Ok(answer) => {
            if let Some(value) = problem.reported_value(answer) {
                object["value"] = json!(now.result(value));
                object["move"] = json!(answer.best_move.map(|mv| now.move_name(mv)));
            }
        }
        Err(report) => report.add_to(object, &now),
    }
}

/// Returns the JSON object that the `explain` command prints for one input position. `number` is that position's
/// number in the input.
pub fn explanation_json(
    number: u64,
    now: &Situation<'_, Rules>,
    explained: &Reply<Explanation<Move>>,
) -> Value {
    let mut object = json!({
        "case": number, "to_move": now.player_name(now.mover), "value": null, "moves": null, "line": null, "main_line": null,
    });
    match explained {
        Ok(Explanation { value, moves, line, main_line, ends_in, .. }) => {
            object["value"] = json!(now.result(*value));
            let valued = |(&(mv, value), ends_in): (&(Move, _), &Option<usize>)| {
                let mut object = json!({ "move": now.move_name(mv), "value": now.result(value) });
                if now.game.win().is_some() {
                    object["ends_in"] = json!(ends_in);
                }
                object
            };
            object["moves"] = moves.iter().zip(ends_in).map(valued).collect();
            object["line"] = json!(now.move_names(line));
            object["main_line"] = json!(now.move_names(main_line));
        }
        Err(report) => {
            report.add_to(&mut object, now);
            let ranged = |&(mv, worth): &(Move, Bounds)| {
                let results = now.results(worth);
                json!({ "move": now.move_name(mv), "lower": results.lower(), "upper": results.upper() })
            };
            object["ranges"] = report.moves.iter().map(ranged).collect();
        }
    }
    object
}

/// Returns a JSON review of one move from `--after`. The review compares the played move with the best move, and gives
/// the value of each.
pub fn reviewed_json(one: &Reviewed<'_, Rules>) -> Value {
    let [best_value, value] = one.results();
    let now = &one.before;
    let best_move = one.best.and_then(|best| best.best_move).map(|mv| now.move_name(mv));
    let name = now.move_name(one.mv);
    let by = now.player_name(now.mover);
    json!({ "move": name, "by": by, "value": value, "best_value": best_value, "best_move": best_move })
}

/// Converts a score to a JSON number. A whole number, such as any exact result, is written as an integer. An estimate
/// may have a fractional part.
pub fn score_json(score: f64) -> Value {
    if score.fract() == 0.0 { json!(score as i64) } else { json!(score) }
}

/// Converts a node and its subtree to JSON. A root's `move` field is null, because no move leads to it.
pub fn node_json(node: &DrawnNode, is_root: bool) -> Value {
    let [alpha, beta] = node.window.map(|end| end.is_finite().then(|| score_json(end)));
    let [lower, upper] = node.result.map(|end| end.map(score_json));
    let source = match node.kind {
        Kind::Searched | Kind::CutOff | Kind::Blank => "search",
        Kind::TableHit => "table",
        Kind::Hint => "hint",
        Kind::End | Kind::Leaf => "end",
        Kind::Estimate => "estimate",
    };
    json!({
        "visit": node.visit, "move": (!is_root).then_some(&node.name), "role": node.role(),
        "alpha": alpha, "beta": beta, "lower": lower, "upper": upper,
        "source": source, "proved_at": node.proved_at, "cutoff": node.kind == Kind::CutOff,
        "nodes": node.nodes, "best": node.is_best, "skipped": node.skipped,
        "children": node.children.iter().map(|child| node_json(child, false)).collect::<Value>(),
    })
}
