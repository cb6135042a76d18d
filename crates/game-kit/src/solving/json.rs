//! Explanations and trees as JSON. The names and the order of the fields are stable.

use search::{Bounds, Score};
use serde::Serialize;
use serde_json::{Value, json};

use super::explain::Explained;
use crate::drawing::{DrawnNode, Kind};
use crate::explaining::{Explanation, Reviewed};
use crate::notation::Notation;
use crate::text::Situation;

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
#[derive(Serialize)]
pub struct ReviewedJson {
    r#move: String,
    by: String,
    value: Option<Score>,
    best_value: Option<Score>,
    best_move: Option<String>,
}

impl ReviewedJson {
    pub fn new<N: Notation>(one: &Reviewed<'_, N>) -> Self {
        let ([best_value, value], now) = (one.results(), &one.before);
        let best_move = one.best.and_then(|best| best.best_move).map(|mv| now.move_name(mv));
        Self {
            r#move: now.move_name(one.mv),
            by: now.player_name(now.mover),
            value,
            best_value,
            best_move,
        }
    }
}

/// A result is a whole number, and an estimate may be a fraction.
pub fn score_json(score: f64) -> Value {
    if score.fract() == 0.0 { json!(score as i64) } else { json!(score) }
}

/// A node of a tree, and all below it.
#[derive(Serialize)]
pub struct NodeJson<'a> {
    visit: u64,
    r#move: Option<&'a str>,
    role: &'static str,
    alpha: Option<Value>,
    beta: Option<Value>,
    lower: Option<Value>,
    upper: Option<Value>,
    source: Kind,
    proved_at: Option<u64>,
    cutoff: bool,
    nodes: u64,
    best: bool,
    skipped: &'a [String],
    children: Vec<Self>,
}

impl<'a> NodeJson<'a> {
    /// A root is the only node that no move leads to.
    pub fn root(node: &'a DrawnNode) -> Self {
        let DrawnNode { visit, kind: source, proved_at, nodes, is_best: best, ref skipped, .. } =
            *node;
        let [[alpha, beta], [lower, upper]] =
            [node.window.map(|end| end.is_finite().then_some(end)), node.result]
                .map(|ends| ends.map(|end| end.map(score_json)));
        let child = |child: &'a DrawnNode| Self { r#move: Some(&child.name), ..Self::root(child) };
        let (role, cutoff, children) =
            (node.role(), source == Kind::CutOff, node.children.iter().map(child).collect());
        Self {
            visit,
            r#move: None,
            role,
            alpha,
            beta,
            lower,
            upper,
            source,
            proved_at,
            cutoff,
            nodes,
            best,
            skipped,
            children,
        }
    }
}
