//! A conventional solver for the benchmark to compare ours with: MTD(f), with a hash map as the transposition table and
//! the history heuristic for move ordering.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use search::{Game, Score};

const BEYOND: Score = 1_000_000;

struct Peer<'a, G: Game> {
    game: &'a G,
    table: FxHashMap<G::Key, (Score, Score)>,
    history: [[u64; 256]; 2],
    nodes: u64,
}

/// Returns the value of `start`, and the number of nodes searched.
pub fn value<G: Game<Move = u8>>(game: &G, start: &G::Position) -> (Score, u64) {
    let mut peer = Peer { game, table: FxHashMap::default(), history: [[0; 256]; 2], nodes: 0 };
    let mut lower = -BEYOND;
    let mut upper = BEYOND;
    let mut guess = 0;
    while lower < upper {
        let target = guess.max(lower + 1);
        guess = peer.search(start, target, 0);
        *(if guess >= target { &mut lower } else { &mut upper }) = guess;
    }
    (lower, peer.nodes)
}

impl<G: Game<Move = u8>> Peer<'_, G> {
    fn search(&mut self, position: &G::Position, target: Score, side: usize) -> Score {
        self.nodes += 1;
        if let Some(outcome) = self.game.outcome(position) {
            return outcome;
        }
        let key = self.game.key(position);
        let (lower, upper) = self.table.get(&key).copied().unwrap_or((-BEYOND, BEYOND));
        if lower >= target || upper < target {
            return if lower >= target { lower } else { upper };
        }
        let mut moves = self.game.moves(position);
        let mut best = -BEYOND;
        let first_node = self.nodes;
        moves.sort_by_key(|&mv| Reverse(self.history[side][usize::from(mv)]));
        for &mv in &moves {
            let step = self.game.play(position, mv);
            let rest = target - step.points();
            let (next, side_next) =
                if step.moves_again() { (rest, side) } else { (1 - rest, 1 - side) };
            best = best.max(step.worth(self.search(step.position(), next, side_next)));
            if best >= target {
                let bits = u64::from((self.nodes - first_node).ilog2() + 1);
                self.history[side][usize::from(mv)] += bits * bits;
                break;
            }
        }
        self.table.insert(key, if best >= target { (best, upper) } else { (lower, best) });
        best
    }
}
