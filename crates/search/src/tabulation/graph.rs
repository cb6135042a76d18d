//! The moves of a game that repeats, between positions that are known by their numbers.

use super::memory::FreeBytes;
use crate::halt::Halt;

/// A move as a number: twice the number of the position at its other end, and one more if its maker moves again.
pub(super) type Edge = u32;

#[derive(Default)]
pub(super) struct Graph {
    /// The positions in the order in which their moves were recorded, and then those moves, end to end.
    pub sources: Vec<u32>,
    pub edges: Vec<Edge>,
    /// By a position's number: how many of its moves lead to a position that is not decided yet.
    pub open_moves: Vec<u32>,
    /// The numbers of the finished games.
    pub ends: Vec<u32>,
    /// Only in a game with costs: the cost of each edge; and by a position's number, whether it is the turn of the
    /// player who pays, and so wants the game to end.
    pub costs: Vec<i64>,
    pub is_payer: Vec<bool>,
}

impl Graph {
    /// Turns the edges round, by a counting sort. Those into position `n` are then `starts[n]..starts[n + 1]`, and this
    /// returns `starts`.
    pub fn reverse(&mut self, free: &mut FreeBytes) -> Result<Vec<u32>, Halt> {
        let mut starts = free.filled(self.open_moves.len() + 1, 0)?;
        for &edge in &self.edges {
            starts[edge as usize / 2] += 1;
        }
        for number in 1..starts.len() {
            starts[number] += starts[number - 1];
        }

        // Each entry of `starts` is now the end of its range, and the range is filled from there down.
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
