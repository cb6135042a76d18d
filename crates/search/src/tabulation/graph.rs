//! The move graph of a game that repeats. Positions are identified by their numbers.

use super::memory::FreeBytes;
use crate::halt::Halt;

/// A move, encoded as `2 * position + again`, where `again` is 1 if the same player moves next.
///
/// `position` is the number of the move's destination. After [`Graph::reverse`], it is the number of the move's source.
pub(super) type Edge = u32;

#[derive(Default)]
pub(super) struct Graph {
    /// The unfinished positions, in the order in which their moves were recorded.
    pub sources: Vec<u32>,
    /// The moves of all the `sources`, concatenated in the same order.
    pub edges: Vec<Edge>,
    /// For each position, the number of its moves that lead to a position that is not decided yet.
    pub open_moves: Vec<u32>,
    /// The numbers of the finished positions.
    pub ends: Vec<u32>,
    /// The cost of each edge. Empty unless this is a game with costs, in which one player pays for the moves.
    pub costs: Vec<i64>,
    /// For each position, whether the player to move is the one who pays, and so wants the game to end. Empty unless
    /// this is a game with costs.
    pub is_payer: Vec<bool>,
}

impl Graph {
    /// Reverses the edges with a counting sort, and returns the offsets `starts`.
    ///
    /// Afterwards, the moves that lead to position `n` are `edges[starts[n]..starts[n + 1]]`.
    pub fn reverse(&mut self, free: &mut FreeBytes) -> Result<Vec<u32>, Halt> {
        let mut starts = free.filled(self.open_moves.len() + 1, 0)?;
        for &edge in &self.edges {
            starts[edge as usize / 2] += 1;
        }
        for number in 1..starts.len() {
            starts[number] += starts[number - 1];
        }

        // Each element of `starts` is now the end of its range. Filling the range backwards moves it to the start.
        let mut edges = free.filled(self.edges.len(), 0)?;
        let mut costs = free.filled(self.costs.len(), 0)?;
        let mut done = 0;
        for &from in &self.sources {
            for &edge in &self.edges[done..][..self.open_moves[from as usize] as usize] {
                let start = &mut starts[edge as usize / 2];
                *start -= 1;
                edges[*start as usize] = 2 * from + edge % 2;
                if let Some(&cost) = self.costs.get(done) {
                    costs[*start as usize] = cost;
                }
                done += 1;
            }
        }
        free.release(std::mem::replace(&mut self.edges, edges));
        free.release(std::mem::replace(&mut self.costs, costs));
        Ok(starts)
    }
}
