//! Works back through the graph of a game that repeats, from its ends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::entries::ENDLESS;
use super::graph::Graph;
use super::mate::{self, MATE};
use super::memory::FreeBytes;
use crate::budget::Meter;
use crate::game::Score;
use crate::halt::Halt;

/// A way to the end of a game with costs: the total that is paid, and then the number of moves.
type CostAndLength = (i64, Score);

impl Graph {
    /// Fills in the `mates` of a game in which endless play is a draw, given those of its ends.
    ///
    /// One winning move makes a position a win, and it is a loss once all its moves have lost. Positions are decided in order
    /// of their distance from the end. So the first winning move to be found is the quickest, and the last losing one the
    /// slowest. What is never decided is a draw: each player there has a move that does not lose, and none that wins.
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

    /// Dijkstra's algorithm, for two players. It fills in the `values`, given those of the ends, and their lengths as `mates`.
    ///
    /// No move lowers the total, so positions can be decided in order of their totals. The payer takes the cheapest
    /// move to a decided position, since any that is decided later costs more. The other player's position is decided
    /// only when all its moves are. From one that never is, that player can keep the game from ending.
    pub fn least_costs(
        mut self,
        (values, mates): (&mut [i64], &mut [Score]),
        free: &mut FreeBytes,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        let starts = self.reverse(free)?;
        let mut queue = Vec::new();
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
        // Each position's best way so far, for its own player.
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
                // Every way has at least one move, so a length of 0 means that none is known yet.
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
