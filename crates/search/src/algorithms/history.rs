//! The history heuristic, for a game that gives no move order.
//!
//! A move that was good enough in one position is often good in others. So each cut-off earns its move some
//! credit, the more for a larger search, and the moves with most credit are tried first.

use smallvec::SmallVec;

use crate::game::MoveIndex;

/// More than this would be slow to sort.
const MOST_TO_RANK: usize = 256;

/// One player's moves and their credit.
#[derive(Clone)]
pub(crate) struct History<M> {
    index: MoveIndex<M>,
    /// By a move's number, as far as any has credit.
    credits: Vec<u64>,
    plies: Vec<Ply>,
}

/// How the latest searches from one ply have gone. Both means are over about `LATEST` of them.
#[derive(Clone, Copy)]
pub(crate) struct Ply {
    searches: f32,
    nodes: f32,
    /// The share in which some move was good enough.
    pub successes: f32,
}

const LATEST: f32 = 32.0;
const NEW_PLY: Ply = Ply { searches: 0.0, nodes: 0.0, successes: 0.5 };

impl Ply {
    /// About how many nodes a search from here takes, once one has finished.
    #[inline]
    pub fn usual_nodes(self) -> Option<u64> {
        (self.searches > 0.0).then_some(self.nodes as u64)
    }
}

impl<M: Copy + Eq> History<M> {
    pub const fn new() -> Self {
        Self { index: MoveIndex::new(), credits: Vec::new(), plies: Vec::new() }
    }

    /// Puts the moves with most credit first.
    #[inline]
    pub fn rank(&mut self, moves: &mut [M]) {
        if moves.len() < 2 || moves.len() > MOST_TO_RANK || self.index.is_full() {
            return;
        }
        let mut credits = SmallVec::<[u64; 32]>::new();
        credits.resize(moves.len(), 0);
        let credits = &mut credits[..];
        self.index.rewind();
        for done in 0..moves.len() {
            let mv = moves[done];
            let credit =
                self.index.number(mv).and_then(|number| self.credits.get(usize::from(number)));
            // An insertion sort, which is quickest for so few.
            let credit = credit.copied().unwrap_or(0);
            let mut to = done;
            while to > 0 && credits[to - 1] < credit {
                credits[to] = credits[to - 1];
                moves[to] = moves[to - 1];
                to -= 1;
            }
            credits[to] = credit;
            moves[to] = mv;
        }
    }

    #[inline]
    pub fn at(&self, ply: usize) -> Ply {
        self.plies.get(ply).copied().unwrap_or(NEW_PLY)
    }

    #[inline]
    pub fn note_search(&mut self, ply: usize, nodes: u64, is_success: bool) {
        self.plies.resize(self.plies.len().max(ply + 1), NEW_PLY);
        let ply = &mut self.plies[ply];
        ply.searches = LATEST.min(ply.searches + 1.0);
        ply.nodes += (nodes as f32 - ply.nodes) / ply.searches;
        // The floor keeps the number from becoming subnormal, which is slow.
        ply.successes =
            (ply.successes + (f32::from(is_success) - ply.successes) / LATEST).max(1e-6);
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
