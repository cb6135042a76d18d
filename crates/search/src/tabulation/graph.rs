//! The graph of moves of a game whose positions can repeat, as used by retrograde analysis. Each position is identified
//! by a number, which is its index in the arrays.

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
    /// For each position, how many of its moves lead to a position whose value is not known yet.
    pub open_moves: Vec<u32>,
    /// The numbers of the finished positions.
    pub ends: Vec<u32>,
    /// The cost of each edge. This is empty unless the game has *costs*, which means that one of the players pays
    /// points for the moves, and loses if play never ends.
    pub costs: Vec<i64>,
    /// For each position, whether the player to move is the one who pays the `costs`, and so wants the game to end.
    /// This is empty unless the game has costs.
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

        // `starts[n]` is now the end of the range for the moves that lead to position `n`. The loop fills each range
        // backwards, which leaves `starts[n]` at the start of the range.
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
