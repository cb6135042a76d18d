//! The opponent in the benchmark's matches: Monte Carlo tree search with RAVE (rapid action value estimation), on
//! bitboards. It shares no code with the `search` crate.

use std::time::{Duration, Instant};

use crate::games::Board;

const RAVE_GAMES: f32 = 1000.0;
const EXPLORATION: f32 = 0.05;
const GAMES_TO_EXPAND: f32 = 8.0;

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, count: u32) -> u32 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * u64::from(count)) >> 32) as u32
    }

    pub fn member(&mut self, set: u64) -> u32 {
        members(set).nth(self.below(set.count_ones()) as usize).unwrap_or(0)
    }
}

pub fn members(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(member)
    })
}

/// A node of the search tree, reached by the move `mv`.
///
/// `games` counts simulations, and `rewards` is the sum of their rewards. Each array has two entries:
///
/// - Entry 0 covers the simulations that went through this node.
/// - Entry 1 is for RAVE, and covers some of the simulations that went through the parent. Let P be the player to move
///   at the parent. A simulation counts if P played `mv`, either immediately or later.
#[derive(Default)]
struct Node {
    mv: u32,
    rewards: [f32; 2],
    games: [f32; 2],
    children: Vec<Node>,
}

pub fn choose(board: &impl Board, time: Duration, random: &mut Random) -> u32 {
    let started = Instant::now();
    let mut root = Node { games: [GAMES_TO_EXPAND; 2], ..Node::default() };
    while root.children.is_empty() || started.elapsed() < time {
        for _ in 0..32 {
            round(&mut root, &mut board.clone(), random);
            root.games[0] += 1.0;
        }
    }
    root.children
        .iter()
        .max_by(|one, other| one.games[0].total_cmp(&other.games[0]))
        .map_or(0, |node| node.mv)
}

/// Runs one simulation from `node`, playing `board` to the end of the game.
///
/// Returns the first player's reward, which is between -1 and 1. The reward is positive if the first player won, and
/// negative if that player lost. Its absolute value grows slowly with the winner's lead.
fn round(node: &mut Node, board: &mut impl Board, random: &mut Random) -> f32 {
    if board.result().is_some() || node.games[0] < GAMES_TO_EXPAND {
        board.play_out(random);
        let margin = board.result().unwrap_or(0) as f32;
        return margin / (margin.abs() + 2.0);
    }
    if node.children.is_empty() {
        node.children = members(board.open()).map(|mv| Node { mv, ..Node::default() }).collect();
    }
    let mover = board.mover();
    let spur = EXPLORATION * node.games[0].ln().sqrt();
    let mut best = (f32::MIN, 0);
    for (index, Node { rewards, games, .. }) in node.children.iter().enumerate() {
        let share = 1.0 / (1.0 + games[1] / RAVE_GAMES);
        let mean = (1.0 + rewards[0] + share * rewards[1]) / (1.0 + games[0] + share * games[1]);
        let promise = mean + spur / (1.0 + games[0]).sqrt();
        if promise > best.0 {
            best = (promise, index);
        }
    }
    let chosen = &mut node.children[best.1];
    board.play(chosen.mv);
    let reward = round(chosen, board, random);
    let own = if mover == 0 { reward } else { -reward };
    chosen.rewards[0] += own;
    chosen.games[0] += 1.0;
    let made = board.made_by(mover);
    for child in &mut node.children {
        let counts = (made >> child.mv & 1) as f32;
        child.rewards[1] += counts * own;
        child.games[1] += counts;
    }
    reward
}
