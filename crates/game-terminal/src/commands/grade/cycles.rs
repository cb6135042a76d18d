//! Finds a cycle in which the opponent can keep the bot from ever finishing a won game.
//!
//! When positions can repeat, a bot may preserve its win with every move and still never end the game. No single move
//! is then a mistake. The flaw shows only in the graph of the positions that the bot reaches.

use game_shell::erased::{Move, Position};
use rustc_hash::FxHashMap;

use super::walk::{Node, NodeId, Origin};

pub(super) struct Cycle {
    /// The position that repeats, including the moves that led to it. The bot is to move.
    pub position: Position,
    /// The moves that lead from `position` back to `position`.
    pub moves: Vec<Move>,
    pub origin: Origin,
}

/// Returns a cycle that the opponent can keep the bot in, if there is one.
///
/// `must_progress` lists the nodes where the bot is to move, would do worse by playing forever than by ending the game,
/// and has played only moves that preserve the value.
pub(super) fn find(nodes: &[Node], must_progress: &[NodeId]) -> Option<Cycle> {
    if must_progress.is_empty() {
        return None;
    }
    let is_trapped = trapped(nodes, must_progress);
    let first = *must_progress.iter().find(|&&id| is_trapped[id])?;

    // Every trapped node has a move to another trapped node, so following those moves must eventually repeat a node.
    // The cycle includes a turn of the bot: an opponent who could repeat positions alone would not be lost.
    let mut moves = Vec::new();
    let mut moves_before: FxHashMap<NodeId, usize> = FxHashMap::default();
    let mut id = first;
    while !moves_before.contains_key(&id) {
        if nodes[id].is_bots_turn {
            moves_before.insert(id, moves.len());
        }
        let mut onward = nodes[id].edges.iter().filter_map(|edge| Some((edge.mv, edge.to?)));
        let (mv, next) = onward.find(|&(_, next)| is_trapped[next])?;
        moves.push(mv);
        id = next;
    }
    let Node { position, origin, .. } = &nodes[id];
    Some(Cycle {
        position: position.clone(),
        moves: moves.split_off(moves_before[&id]),
        origin: *origin,
    })
}

/// Returns, for each node, whether the bot is *trapped* there: the opponent can keep the game going forever, with every
/// turn of the bot at a `must_progress` node.
///
/// This is retrograde analysis, which works backwards from the nodes where the bot *escapes*:
///
/// - A move that ends the game escapes. So does a node of the bot that is not in `must_progress`.
/// - Any other node of the bot escapes if one of the bot's observed moves does, since a random bot plays that move
///   sooner or later.
/// - A node of the opponent escapes if all its moves do.
fn trapped(nodes: &[Node], must_progress: &[NodeId]) -> Vec<bool> {
    // For each node, the number of its moves that still have to escape before the node itself escapes.
    let mut needed: Vec<usize> =
        nodes.iter().map(|node| if node.is_bots_turn { 0 } else { node.edges.len() }).collect();
    for &id in must_progress {
        needed[id] = 1;
    }
    let mut parents = vec![Vec::new(); nodes.len()];
    for (id, node) in nodes.iter().enumerate() {
        for edge in &node.edges {
            match edge.to {
                Some(child) => parents[child].push(id),
                None => needed[id] = needed[id].saturating_sub(1),
            }
        }
    }

    let mut escaped: Vec<NodeId> = (0..nodes.len()).filter(|&id| needed[id] == 0).collect();
    while let Some(id) = escaped.pop() {
        for &parent in &parents[id] {
            if needed[parent] == 1 {
                escaped.push(parent);
            }
            needed[parent] = needed[parent].saturating_sub(1);
        }
    }
    needed.into_iter().map(|count| count > 0).collect()
}
