//! Finds a cycle in which a bot can be kept from winning a won game.
//!
//! In a game that repeats, each move may keep the value although the game never ends. So no single move is a mistake,
//! and only the graph of the bot's moves shows the fault.

use game_shell::erased::{Move, Position};
use rustc_hash::FxHashMap;

use super::walk::{Node, NodeId, Origin};

pub(super) struct Cycle {
    /// The position that repeats. The bot is to move in it, and it knows the moves that led to it.
    pub position: Position,
    /// The moves that lead from there back to it.
    pub moves: Vec<Move>,
    pub origin: Origin,
}

/// A cycle that the opponent can keep the bot in, if there is one.
///
/// The `must_progress` nodes are those where it is the bot's turn, it must make progress, and all its moves keep the value.
pub(super) fn find(nodes: &[Node], must_progress: &[NodeId]) -> Option<Cycle> {
    if must_progress.is_empty() {
        return None;
    }
    let is_trapped = trapped(nodes, must_progress);
    let first = *must_progress.iter().find(|&&id| is_trapped[id])?;

    // Each trapped node has a move to another, so following those moves comes back to some node. The opponent cannot
    // go round alone in a game that is lost for them, so the bot has a turn on that cycle.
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

/// For each node: can the opponent keep the game among the `must_progress` nodes for ever?
///
/// This is retrograde analysis. The bot escapes from its own node if any move that it was seen to make escapes, since
/// a random bot makes that move sooner or later. It escapes from the opponent's node if all the moves there do.
fn trapped(nodes: &[Node], must_progress: &[NodeId]) -> Vec<bool> {
    // How many more of each node's moves have to escape before the node does.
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
