//! The history heuristic, for a game that gives no move order.
//!
//! A move that was good enough in one position is often good in others. So each cut-off earns its move some
//! credit, the more for a larger search, and the moves with most credit are tried first.

use smallvec::SmallVec;

use crate::game::{MoveIndex, Moves};

const FIRST_SIZE: u16 = 8 * 32;
/// More than this would be slow to sort.
const MOST_TO_RANK: usize = 256;

/// One player's moves and their credit.
pub(crate) struct History<M> {
    index: MoveIndex<M>,
    /// By a move's number, as far as any has credit.
    credits: Vec<u64>,
    /// For each ply, a running mean of the bit length of a search's nodes, in 32nds.
    sizes: Vec<u16>,
}

impl<M: Copy + Eq> History<M> {
    pub const fn new() -> Self {
        Self { index: MoveIndex::new(), credits: Vec::new(), sizes: Vec::new() }
    }

    /// Puts the moves with most credit first.
    #[inline]
    pub fn rank(&mut self, moves: &mut Moves<M>) {
        if moves.len() < 2 || moves.len() > MOST_TO_RANK || self.index.is_full() {
            return;
        }
        let (moves, mut credits) = (&mut moves[..], SmallVec::<[u64; 32]>::new());
        credits.resize(moves.len(), 0);
        let credits = &mut credits[..];
        self.index.rewind();
        for done in 0..moves.len() {
            let mv = moves[done];
            let credit =
                self.index.number(mv).and_then(|number| self.credits.get(usize::from(number)));
            // An insertion sort, which is quickest for so few.
            let (credit, mut to) = (credit.copied().unwrap_or(0), done);
            while to > 0 && credits[to - 1] < credit {
                (credits[to], moves[to]) = (credits[to - 1], moves[to - 1]);
                to -= 1;
            }
            (credits[to], moves[to]) = (credit, mv);
        }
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
        self.index.rewind();
        if let Some(index) = self.index.number(mv).map(usize::from) {
            self.credits.resize(self.credits.len().max(index + 1), 0);
            self.credits[index] += u64::from((nodes | 1).ilog2() + 1).pow(2);
        }
    }
}
