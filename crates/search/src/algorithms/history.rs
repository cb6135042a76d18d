//! The history heuristic, which orders the moves of a game that provides no move ordering.
//!
//! A move that caused a cut-off in one position often does so in others. So each cut-off earns its move some *credit*,
//! and the moves with the most credit are tried first. A cut-off in a larger search earns more credit.

use smallvec::SmallVec;

use crate::game::MoveIndex;

/// The maximum number of moves that `History::rank` sorts. A longer list is left in its original order, because sorting
/// it would take too long.
const MAX_MOVES_TO_RANK: usize = 256;

/// The history data for one player. It holds the credit of each move, and search statistics for each ply.
#[derive(Clone)]
pub(crate) struct History<M> {
    index: MoveIndex<M>,
    /// The credit of each move, indexed by the number that `index` assigns to the move. A move whose number is beyond
    /// the end of this list has no credit.
    credits: Vec<u64>,
    plies: Vec<PlyStats>,
}

/// Moving averages for one ply. Each sample is one *search*, which here means the search of a single position at that
/// ply, including its subtree.
#[derive(Clone, Copy)]
pub(crate) struct PlyStats {
    /// The number of searches so far, capped at `RECENT_SEARCHES`.
    searches: f32,
    /// The average number of nodes in a search.
    nodes: f32,
    /// The fraction of searches in which some move caused a cut-off.
    pub success_rate: f32,
}

/// The approximate number of searches that the moving averages cover.
const RECENT_SEARCHES: f32 = 32.0;
const NEW_PLY: PlyStats = PlyStats { searches: 0.0, nodes: 0.0, success_rate: 0.5 };

impl PlyStats {
    /// Returns the average number of nodes in a search from this ply, or `None` if no search has finished yet.
    #[inline]
    pub fn usual_nodes(self) -> Option<u64> {
        (self.searches > 0.0).then_some(self.nodes as u64)
    }
}

impl<M: Copy + Eq> History<M> {
    pub const fn new() -> Self {
        Self { index: MoveIndex::new(), credits: Vec::new(), plies: Vec::new() }
    }

    /// Sorts `moves` by descending credit. Moves with equal credit keep their order.
    #[inline]
    pub fn rank(&mut self, moves: &mut [M]) {
        if moves.len() < 2 || moves.len() > MAX_MOVES_TO_RANK || self.index.is_full() {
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
            let credit = credit.copied().unwrap_or(0);
            // This is an insertion sort, which is the fastest sort for lists as short as these.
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
    pub fn at(&self, ply: usize) -> PlyStats {
        self.plies.get(ply).copied().unwrap_or(NEW_PLY)
    }

    /// Adds a finished search to the averages for `ply`. `is_success` is true if some move caused a cut-off.
    #[inline]
    pub fn note_search(&mut self, ply: usize, nodes: u64, is_success: bool) {
        self.plies.resize(self.plies.len().max(ply + 1), NEW_PLY);
        let ply = &mut self.plies[ply];
        ply.searches = RECENT_SEARCHES.min(ply.searches + 1.0);
        ply.nodes += (nodes as f32 - ply.nodes) / ply.searches;
        // Keep the rate at or above 1e-6. Otherwise it could decay to a subnormal float, on which arithmetic is slow.
        ply.success_rate = (ply.success_rate
            + (f32::from(is_success) - ply.success_rate) / RECENT_SEARCHES)
            .max(1e-6);
    }

    /// Credits `mv` with a cut-off in a search that took `nodes` nodes. The credit is the square of the bit length of
    /// `nodes`.
    #[inline]
    pub fn credit(&mut self, mv: M, nodes: u64) {
        self.index.rewind();
        if let Some(index) = self.index.number(mv).map(usize::from) {
            self.credits.resize(self.credits.len().max(index + 1), 0);
            self.credits[index] += u64::from((nodes | 1).ilog2() + 1).pow(2);
        }
    }
}
