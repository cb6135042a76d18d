//! Finds a cycle in which the opponent can keep the bot from ever finishing a won game.
//!
//! When positions can repeat, a bot may keep a winning position after every move and still never end the game. No
//! single move is a mistake, so the flaw can be found only by looking at the graph of the positions that the bot
//! reaches.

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
/// `must_progress` lists the nodes at which all of these are true:
///
/// - The bot is to move.
/// - Endless play would be worse for the bot than the position's value.
/// - Every move that the bot has played there preserves the position's value.
pub(super) fn find(nodes: &[Node], must_progress: &[NodeId]) -> Option<Cycle> {
    if must_progress.is_empty() {
        return None;
    }
    let is_trapped = trapped(nodes, must_progress);
    let first = *must_progress.iter().find(|&&id| is_trapped[id])?;

    // Every trapped node has a move to another trapped node, so following those moves must eventually repeat a node.
    // The cycle always includes a turn of the bot, so only the bot's nodes are recorded. (If the opponent could go
    // round a cycle alone, the bot could do no better than endless play, and `first` would not be in `must_progress`.)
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

/// Returns, for each node, whether the bot is *trapped* there. Trapped means that the opponent can keep the game going
/// forever, with every turn of the bot at a node in `must_progress`.
///
/// A node or move that is not trapped is called an *escape*. The escapes are found by working backwards through the
/// graph (retrograde analysis):
///
/// - A move is an escape if it ends the game, or if it leads to a node that is an escape.
/// - A node where the bot is to move is an escape if it is not in `must_progress`.
/// - A node in `must_progress` is an escape if at least one of the moves that the bot has played there is an escape.
///   One move is enough, because a random bot will play that move sooner or later.
/// - A node where the opponent is to move is an escape if all its moves are escapes.
fn trapped(nodes: &[Node], must_progress: &[NodeId]) -> Vec<bool> {
    // Node `id` becomes an escape once `needed[id]` more of its moves turn out to be escapes.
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
