//! The history heuristic, for a game that gives no move order.
//!
//! A move that was good enough in one position is often good in others. So each cut-off earns its move some
//! credit, the more for a larger search, and the moves with most credit are tried first.

use smallvec::SmallVec;

use crate::game::Moves;

/// A game with more different moves seldom plays one twice, and looking for them would cost too much.
const MOST_MOVES: usize = 256;
const FIRST_SIZE: u16 = 8 * 32;

/// One player's moves and their credit.
///
/// A move can only be compared, not hashed. But games list their moves in much the same order everywhere, so
/// this list keeps that order, and one pass over it finds all the moves of a position.
pub(crate) struct History<M> {
    moves: Vec<M>,
    credits: Vec<u64>,
    /// For each ply, a running mean of the bit length of a search's nodes, in 32nds.
    sizes: Vec<u16>,
}

impl<M: Copy + Eq> History<M> {
    pub const fn new() -> Self {
        Self { moves: Vec::new(), credits: Vec::new(), sizes: Vec::new() }
    }

    /// Puts the moves with most credit first.
    #[inline]
    pub fn rank(&mut self, moves: &mut Moves<M>) {
        if moves.len() < 2 || self.moves.len().max(moves.len()) > MOST_MOVES {
            return;
        }
        let (moves, mut credits) = (&mut moves[..], SmallVec::<[u64; 32]>::new());
        credits.resize(moves.len(), 0);
        let (credits, mut next) = (&mut credits[..], 0);
        for done in 0..moves.len() {
            let mv = moves[done];
            let index = self.place_of(mv, next);
            next = index + 1;
            // An insertion sort, which is quickest for so few.
            let (credit, mut to) = (self.credits[index], done);
            while to > 0 && credits[to - 1] < credit {
                (credits[to], moves[to]) = (credits[to - 1], moves[to - 1]);
                to -= 1;
            }
            (credits[to], moves[to]) = (credit, mv);
        }
    }

    /// Looks from `next` on, and then before it. A new move is put at `next`.
    #[inline]
    fn place_of(&mut self, mv: M, next: usize) -> usize {
        let (before, after) = self.moves.split_at(next);
        let find = |moves: &[M]| moves.iter().position(|&known| known == mv);
        find(after).map(|index| next + index).or_else(|| find(before)).unwrap_or_else(|| {
            self.moves.insert(next, mv);
            self.credits.insert(next, 0);
            next
        })
    }

    /// About how many nodes a search from `ply` has lately taken. It starts high.
    #[inline]
    pub fn usual_nodes(&self, ply: usize) -> u64 {
        1 << (self.sizes.get(ply).unwrap_or(&FIRST_SIZE) / 32).min(63)
    }

    #[inline]
    pub fn note_nodes(&mut self, ply: usize, nodes: u64) {
        if self.sizes.len() <= ply {
            self.sizes.resize(ply + 1, FIRST_SIZE);
        }
        self.sizes[ply] += (nodes | 1).ilog2() as u16 + 1;
        self.sizes[ply] -= self.sizes[ply] / 32;
    }

    /// Notes that `mv` was good enough, in a search of so many `nodes`.
    #[inline]
    pub fn credit(&mut self, mv: M, nodes: u64) {
        if self.moves.len() <= MOST_MOVES
            && let Some(index) = self.moves.iter().position(|&known| known == mv)
        {
            self.credits[index] += u64::from((nodes | 1).ilog2() + 1).pow(2);
        }
    }
}
