//! The search of a case, recorded for a drawing.

use game_kit::internal::{DrawnNode, Figure, Heading, Kind, Lecture, Limits, Order, Session};
use search::{Algorithm, Error, Solver};
use serde_json::{Value, json};

use super::partial::Partial;
use super::reply::Reply;
use super::solver::{CaseSolver, Settings};
use super::watch::Standing;
use crate::problem::{Move, Position, Problem, Searched};

/// A larger tree is of no use as a drawing.
pub const MAX_TREE_NODES: usize = 2000;

/// What to draw.
#[derive(Clone, Copy)]
pub struct TreeOptions<'a> {
    /// What comes before the result.
    pub title: &'a str,
    /// How many are drawn below the root.
    pub levels: usize,
    /// How far the search looks, if not to the end.
    pub depth: Option<u32>,
    /// Of the moves.
    pub order: Order,
    /// Does each node need its board?
    pub has_pictures: bool,
}

impl<P: Problem> CaseSolver<'_, P> {
    /// The search, the best line and any sorting of moves share the time limit.
    pub fn tree(
        &mut self,
        position: &Position<P>,
        options: TreeOptions<'_>,
    ) -> Searched<P, Reply<Figure, Move<P>>> {
        let (TreeOptions { title, levels, depth, order, has_pictures }, now) =
            (options, self.problem.situation(position));
        let settings = Settings { memory: self.settings.memory / 2, ..self.settings };
        let (tree, stats) = self.with(position, |session, root| {
            let limits = session.left();
            let started = limits.now();
            let memory = settings.memory.saturating_sub(P::hinted_bytes(session.game()));
            let (lecture, root) =
                (&Lecture::new(session.game(), order, memory, limits), (root.clone(), depth));
            let solver = |algorithm: Algorithm, limits: Limits<'_>| {
                let builder = Solver::builder(lecture)
                    .algorithm(algorithm)
                    .memory(memory)
                    .max_tree_nodes(MAX_TREE_NODES);
                Settings { limits, ..settings }.finish(builder, Standing::default())
            };
            let mut first = solver(settings.algorithm, limits);
            let mut session = Session::new(&mut first, limits, started);
            let (tree, stats, left) =
                (session.ask(|solver| solver.tree(&root, levels)), session.spent, session.left());
            drop(first);
            let figure = tree.map_err(|error| (error, None)).and_then(|tree| {
                // Every algorithm has the same best line, and the tuned one finds it soonest.
                let line = solver(Algorithm::Tuned, left).best_line(&root);
                let line = lecture
                    .failure()
                    .map_or(line, Err)
                    .map_err(|error| (error, Some(tree.value())))?;
                Ok(Figure::new(
                    &now,
                    (&lecture, &tree),
                    &line,
                    Heading { title, stats, depth, has_pictures },
                ))
            });
            (figure, stats)
        });
        self.spent = stats;
        tree.map(Reply::Proven).or_else(|(error, value): (Error<Move<P>>, _)| {
            let found = Partial::from_error(error)?;
            // Short of the end, or while moves were being sorted, the search was not proving this position's value.
            let found =
                if depth.is_none() && order == Order::Given { found } else { Partial::NOTHING };
            let value = value.filter(|_| depth.is_none()).or(found.value);
            Ok(Reply::Unproven(Partial {
                value,
                missing: "the whole tree and its best line",
                ..found
            }))
        })
    }
}

/// A result is a whole number, and an estimate may be a fraction.
pub fn score_json(score: f64) -> Value {
    if score.fract() == 0.0 { json!(score as i64) } else { json!(score) }
}

/// A node and all below it. A root has no move.
pub fn node_json(node: &DrawnNode, is_root: bool) -> Value {
    let ([alpha, beta], [lower, upper]) =
        (node.window.map(|end| end.map(score_json)), node.result.map(|end| end.map(score_json)));
    let source = match node.kind {
        Kind::Searched | Kind::CutOff => "search",
        Kind::TableHit => "table",
        Kind::Hint => "hint",
        Kind::End => "end",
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
