//! Builds the graph of the positions that a bot can reach, by following the bot's own moves and every move of its
//! opponent.
//!
//! The graph is built breadth first, in *rounds*. A round collects, from every line of play, the next position in which
//! the bot is to move. One run of the bot's program can then answer all those positions.

use game_shell::erased::{Move, Position};
use game_shell::problem::Problem;
use game_shell::situation::legal_moves;
use rustc_hash::FxHashMap;

use super::answers::PositionKey;

/// A walk stops growing once it has more than `NODES_PER_BOT_POSITION * most_bot_positions` nodes in total.
///
/// Limiting only the positions in which the bot moves would not be enough. If the opponent can move several times in a
/// row, there can be very many positions between two turns of the bot.
const NODES_PER_BOT_POSITION: usize = 10;

/// An index into [`Walk::nodes`].
pub(super) type NodeId = usize;

/// How a game against the bot began. `Start` sorts first, because mistakes in such games are reported first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    /// The bot has chosen all its own moves since the start position.
    Start,
    /// Some of the bot's moves were chosen at random for it, to set up an endgame.
    Ending,
}

/// A position in an unfinished game against the bot.
pub(super) struct Node {
    /// The position, including the moves by which the walk first reached it.
    pub position: Position,
    /// The side that the bot plays in this game.
    pub bot_side: usize,
    pub is_bots_turn: bool,
    pub origin: Origin,
    /// The moves that have been followed from here.
    pub edges: Vec<Edge>,
}

pub(super) struct Edge {
    pub mv: Move,
    /// The node after the move, or `None` if the move ends the game.
    pub to: Option<NodeId>,
}

pub(super) struct Walk<'a> {
    problem: &'a Problem,
    /// All the nodes, in breadth-first order.
    pub nodes: Vec<Node>,
    ids: FxHashMap<(PositionKey, usize), NodeId>,
    /// The first node that `next_round` has not processed yet.
    first_waiting: NodeId,
    bot_positions: usize,
    most_bot_positions: usize,
    /// The first transposition that the walk found. Both elements are the same position, reached by different move
    /// orders.
    pub transposition: Option<[Position; 2]>,
}

/// The positions in which the bot moves next.
pub(super) struct Round {
    pub nodes: Vec<NodeId>,
    /// Whether some positions were left out because the walk reached its size limit.
    pub is_cut_short: bool,
}

impl<'a> Walk<'a> {
    pub fn new(problem: &'a Problem, most_bot_positions: usize) -> Self {
        Self {
            problem,
            nodes: Vec::new(),
            ids: FxHashMap::default(),
            first_waiting: 0,
            bot_positions: 0,
            most_bot_positions,
            transposition: None,
        }
    }

    /// Adds a game in which the bot plays `bot_side`. The game begins at the position reached by playing `moves` from
    /// `start`.
    pub fn add_game(&mut self, start: &Position, moves: &[Move], bot_side: usize) {
        let line = self.problem.situation(start).along(moves);
        let moves_for_bot = line.iter().any(|(now, _)| now.mover == bot_side);
        let origin = if moves_for_bot { Origin::Ending } else { Origin::Start };
        self.node_for(self.problem.after(start, moves), bot_side, origin);
    }

    /// Adds an edge for the move `mv` from the node `from`. Also adds a node for the resulting position, if that
    /// position is new.
    pub fn follow(&mut self, from: NodeId, mv: Move) {
        let Node { ref position, bot_side, origin, .. } = self.nodes[from];
        let to = self.node_for(self.problem.after(position, &[mv]), bot_side, origin);
        self.nodes[from].edges.push(Edge { mv, to });
    }

    /// Follows every move of the opponent from the nodes that have not been processed yet, until each line of play
    /// reaches the bot's turn. Returns the new nodes where the bot is to move.
    pub fn next_round(&mut self) -> Round {
        let mut round = Round { nodes: Vec::new(), is_cut_short: false };
        while self.first_waiting < self.nodes.len() {
            let id = self.first_waiting;
            self.first_waiting += 1;
            if self.nodes[id].is_bots_turn {
                round.nodes.push(id);
            } else if self.is_full() {
                round.is_cut_short = true;
            } else {
                for mv in legal_moves(self.problem.rules(), &self.nodes[id].position) {
                    self.follow(id, mv);
                }
            }
        }
        let excess = self.bot_positions.saturating_sub(self.most_bot_positions);
        round.nodes.truncate(round.nodes.len().saturating_sub(excess));
        round.is_cut_short |= excess > 0;
        round
    }

    fn is_full(&self) -> bool {
        self.bot_positions > self.most_bot_positions
            || self.nodes.len() > NODES_PER_BOT_POSITION * self.most_bot_positions
    }

    /// Returns the node for `position`, creating the node if the position is new. Returns `None` if the game is over in
    /// `position`.
    fn node_for(&mut self, position: Position, bot_side: usize, origin: Origin) -> Option<NodeId> {
        if self.problem.rules().outcome(&position).is_some() {
            return None;
        }
        let key = (PositionKey::of(self.problem, &position), bot_side);
        if let Some(&id) = self.ids.get(&key) {
            let known = &self.nodes[id].position;
            if self.transposition.is_none() && known.moves() != position.moves() {
                self.transposition = Some([known.clone(), position]);
            }
            return Some(id);
        }
        let id = self.nodes.len();
        let is_bots_turn = self.problem.situation(&position).mover == bot_side;
        self.bot_positions += usize::from(is_bots_turn);
        self.nodes.push(Node { position, bot_side, is_bots_turn, origin, edges: Vec::new() });
        self.ids.insert(key, id);
        Some(id)
    }
}
