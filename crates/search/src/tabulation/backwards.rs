//! Retrograde analysis on a recorded graph of moves. It solves a game whose positions can repeat, by working backwards
//! from the finished positions.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::entries::ENDLESS;
use super::graph::Graph;
use super::mate::{self, MATE};
use super::memory::FreeBytes;
use crate::budget::Meter;
use crate::game::Score;
use crate::halt::Halt;

/// The total cost of the moves in a line of play that ends the game, and the number of those moves.
type CostAndLength = (i64, Score);

impl Graph {
    /// Solves a game in which endless play is a draw.
    ///
    /// `mates` has a [mate score](mate) for each position, which encodes who wins and in how many moves. On entry, only
    /// the finished positions have their scores. This method fills in the scores of the other positions.
    ///
    /// A position is won if any move wins, and lost if all its moves lose. Positions are *decided* (found to be won or
    /// lost) in order of their distance from the end of the game. So the first winning move that is found is the
    /// fastest win, and the last losing move that is found is the slowest loss. A position that is never decided is a
    /// draw, because it has no winning move, but at least one move that does not lose.
    pub fn wins(
        mut self,
        mates: &mut [Score],
        free: &mut FreeBytes,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        let starts = self.reverse(free)?;
        let mut decided = self.ends;
        let mut done = 0;
        decided.retain(|&end| mates[end as usize] != 0);
        while let Some(number) = decided.get(done).map(|&number| number as usize) {
            meter.visit(0)?;
            done += 1;
            for &edge in &self.edges[starts[number] as usize..starts[number + 1] as usize] {
                let from = edge as usize / 2;
                let worth = mate::worth(edge % 2 == 1, mates[number]);
                if mates[from] == 0 {
                    self.open_moves[from] -= 1;
                    if worth > 0 || self.open_moves[from] == 0 {
                        mates[from] = worth;
                        free.push(&mut decided, from as u32)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Solves a game with costs, using a two-player version of Dijkstra's algorithm.
    ///
    /// In such a game, each move costs one of the players, the *payer*, zero or more points. The payer loses if play
    /// never ends. On entry, `values` contains the outcomes of the finished positions. This method fills in the other
    /// values. It also sets each position's element of `mates` to `MATE - length`, where `length` is the number of
    /// moves that best play takes from there.
    ///
    /// No move has a negative cost, so positions can be *decided* (given their final value) in order of increasing
    /// total cost. The payer takes the cheapest move to a decided position, because a position that is decided later
    /// cannot cost less. A position in which the opponent is to move is decided only after all its moves lead to
    /// decided positions. If a position is never decided, the opponent can make the game go on for ever from there.
    pub fn least_costs(
        mut self,
        (values, mates): (&mut [i64], &mut [Score]),
        free: &mut FreeBytes,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        let starts = self.reverse(free)?;
        let mut queue = Vec::new();
        // Converts the payer's total cost to the value for the player to move. The same function converts back.
        let for_mover =
            |total: i64, number: usize| if self.is_payer[number] { -total } else { total };
        for &end in &self.ends {
            free.push(
                &mut queue,
                Reverse((for_mover(values[end as usize], end as usize), 0, end)),
            )?;
        }
        for (number, value) in values.iter_mut().enumerate() {
            *value = for_mover(ENDLESS, number);
        }
        // `ways[n]` tracks the best line of play found so far from position `n`, as judged by the player to move.
        let mut ways: Vec<CostAndLength> = free.filled(values.len(), (0, 0))?;

        let mut queue = BinaryHeap::from(queue);
        while let Some(Reverse((total, length, number))) = queue.pop() {
            let number = number as usize;
            if mates[number] != 0 {
                continue;
            }
            meter.visit(0)?;
            if total >= ENDLESS {
                return Err(Halt::ScoreOutOfRange);
            }
            values[number] = for_mover(total, number);
            mates[number] = MATE - length;
            for edge in starts[number] as usize..starts[number + 1] as usize {
                let from = self.edges[edge] as usize / 2;
                let way = (total.saturating_add(self.costs[edge]), length + 1);
                let best = &mut ways[from];
                // Every line has at least one move, so a length of 0 means that no line is known yet.
                let is_better = best.1 == 0 || (way < *best) == self.is_payer[from];
                if is_better {
                    *best = way;
                }
                self.open_moves[from] -= 1;
                let is_ready =
                    if self.is_payer[from] { is_better } else { self.open_moves[from] == 0 };
                if is_ready {
                    free.push_on_heap(&mut queue, Reverse((best.0, best.1, from as u32)))?;
                }
            }
        }
        Ok(())
    }
}
