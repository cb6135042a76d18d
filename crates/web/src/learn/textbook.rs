//! The textbook trees of the page: typed or random, and searched with a right memo or a wrong one.

use std::collections::BTreeMap;

use game_kit::drawing::{DrawnNode, Figure, Heading, Kind, Order};
use game_kit::text::Situation;
use game_kit::textbook::{Fault, Limits, Textbook, Vertex};
use judge::Random;
use search::{Algorithm, Error, Score, Solver};
use serde_json::json;

use super::MOST_SHOWN;
use super::pseudocode::Method;
use crate::request::{Refusal, Replied, Request};

pub fn read(text: &str) -> Result<Textbook, Refusal> {
    let limits = Limits { nodes: MOST_SHOWN as usize, levels: 12, score: 9999 };
    Textbook::read(text, limits).map_err(|Fault { cause, bytes }| {
        let (before, after) = text.split_at(bytes.start);
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = &text[start..before.len() + after.find('\n').unwrap_or(after.len())];
        let (number, column) =
            (1 + before.matches('\n').count() as u64, before[start..].chars().count());
        Refusal::at(
            &cause,
            Fault::HELP,
            (number, line),
            column..column + text[bytes].chars().count(),
        )
    })
}

pub fn record(tree: &Textbook, method: Method, order: Order) -> Result<Figure, Error<usize>> {
    let (mut tree, mut wrong_hits) = (sorted(tree, order)?, 0);
    loop {
        let algorithm =
            if let Method::Sound(algorithm) = method { algorithm } else { Algorithm::AlphaBeta };
        let mut solver = Solver::builder(&tree).algorithm(algorithm).build();
        let (record, mut stats) = (solver.tree(&0, usize::MAX)?, solver.stats());
        stats.table_hits += wrong_hits;
        let heading = Heading {
            title: &format!("{}: ", method.title()),
            stats,
            depth: None,
            has_pictures: true,
        };
        let line = Solver::new(&tree).best_line(&0)?;
        let mut figure = Figure::new(&Situation::new(&tree, &0), (&&tree, &record), &line, heading);
        if method != Method::WrongMemo
            || !misremember(&mut tree, &mut figure.roots[0], 0, &mut BTreeMap::new())
        {
            return Ok(figure);
        }
        wrong_hits += 1;
    }
}

fn sorted(tree: &Textbook, order: Order) -> Result<Textbook, Error<usize>> {
    let (mut sorted, mut solver) = (tree.clone(), Solver::new(tree));
    for (at, vertex) in sorted.0.iter_mut().enumerate().filter(|_| order != Order::Given) {
        let mut moves = solver.analyze(&at)?.moves;
        moves.sort_by_key(|&(_, worth)| if order == Order::Best { -worth } else { worth });
        vertex.children = moves.into_iter().map(|(child, _)| child).collect();
    }
    Ok(sorted)
}

/// The solver has no wrong memo, but acts as one would on a tree in which each vertex that it meets again is a
/// leaf, with what the first visit returned. This makes the next such leaf, and returns whether there was one.
fn misremember(
    tree: &mut Textbook,
    node: &mut DrawnNode,
    at: usize,
    table: &mut BTreeMap<usize, (Score, u64)>,
) -> bool {
    let Vertex { key, children, .. } = tree.0[at].clone();
    if let Some(&(returned, visit)) = table.get(&key) {
        (node.kind, node.proved_at) = (Kind::TableHit, Some(visit));
        return tree.0[at].score.replace(returned).is_none();
    }
    let has_changed = node
        .children
        .iter_mut()
        .zip(&children)
        .any(|(node, &child)| misremember(tree, node, child, table));
    table.extend((!children.is_empty()).then_some((key, (node.returned() as Score, node.visit))));
    has_changed
}

/// A tree of so many `levels`, with `width` moves at each node.
pub fn random_tree(request: &Request<'_>) -> Replied {
    fn text(random: &mut Random, width: u32, levels: u32) -> String {
        match levels {
            0 => (1 + random.below(20)).to_string(),
            _ => format!(
                "[{}]",
                (0..width).map(|_| text(random, width, levels - 1)).collect::<Vec<_>>().join(",")
            ),
        }
    }
    let random = &mut Random::new(request.number("seed", 0..=u32::MAX)?.unwrap_or(0).into());
    let (width, levels) = (request.number("width", 2..=4)?, request.number("levels", 1..=4)?);
    Ok(json!({ "tree": text(random, width.unwrap_or(2), levels.unwrap_or(3)) }))
}
