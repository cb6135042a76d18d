//! Works back from the ends of a game that repeats.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Graph, MoveTo};
use super::memory::FreeBytes;
use super::values::{ENDLESS, NO_LENGTH, Tabulation, UNSEEN};
use crate::budget::Meter;
use crate::halt::Halt;

/// A way to the end of a game with costs: the total that is paid, and then the number of moves.
type Way = (i64, u32);

impl Graph {
    /// `found` holds the outcomes of the finished games, and 0 for the other positions that were listed.
    pub fn solve<K>(
        self,
        found: &mut Tabulation<K>,
        free: &mut FreeBytes,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        free.lengthen(&mut found.lengths, found.values.len(), NO_LENGTH)?;
        if self.has_costs {
            self.least_costs(found, free, meter)
        } else {
            self.wins(found, free, meter)
        }
    }

    /// One winning move makes a position a win, and it is a loss once all its moves have lost.
    ///
    /// Positions are decided in order of their distance from the end. So the first winning move to be found is
    /// the quickest, and the last losing one the slowest. What is never decided is a draw: each player there has
    /// a move that does not lose, and none that wins.
    fn wins<K>(
        mut self,
        found: &mut Tabulation<K>,
        free: &mut FreeBytes,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        let Tabulation { values, lengths, .. } = found;
        let mut decided = std::mem::take(&mut self.ends);
        decided.retain(|&end| values[end as usize] != 0);
        if decided
            .iter()
            .any(|&end| values[end as usize].abs() != values[decided[0] as usize].abs())
        {
            return Err(Halt::HasPoints);
        }
        decided.iter().for_each(|&end| lengths[end as usize] = 0);

        let mut done = 0;
        while let Some(number) = decided.get(done).map(|&number| number as usize) {
            meter.visit(0)?;
            done += 1;
            while let Some(MoveTo { from, moves_again, .. }) = self.take_move_to(number) {
                let worth = if moves_again { values[number] } else { -values[number] };
                if values[from] == 0 && (worth > 0 || self.vertices[from].open_moves == 0) {
                    (values[from], lengths[from]) = (worth, lengths[number] + 1);
                    free.push(&mut decided, from as u32)?;
                }
            }
        }
        Ok(())
    }

    /// Dijkstra's algorithm, for two players.
    ///
    /// No move lowers the total, so positions can be decided in order of their totals. The payer takes the cheapest
    /// move to a decided position, since any that is decided later costs more. The other player's position is decided
    /// only when all its moves are. From one that never is, that player can keep the game from ending.
    fn least_costs<K>(
        mut self,
        found: &mut Tabulation<K>,
        free: &mut FreeBytes,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        let Tabulation { values, lengths, .. } = found;
        let for_mover = |total: i64, is_payer: bool| if is_payer { -total } else { total };
        // Each position's best way so far, for its own player.
        let mut ways: Vec<Way> = Vec::new();
        free.lengthen(&mut ways, self.vertices.len(), (0, 0))?;
        let mut queue = Vec::new();
        for &end in &self.ends {
            let total = for_mover(values[end as usize], self.vertices[end as usize].is_payer);
            free.push(&mut queue, Reverse((total, 0, end)))?;
        }
        for (value, vertex) in
            values.iter_mut().zip(&self.vertices).filter(|(value, _)| **value != UNSEEN)
        {
            *value = for_mover(ENDLESS, vertex.is_payer);
        }

        let mut queue = BinaryHeap::from(queue);
        while let Some(Reverse((total, length, number))) = queue.pop() {
            let number = number as usize;
            if lengths[number] != NO_LENGTH {
                continue;
            }
            meter.visit(0)?;
            if total >= ENDLESS {
                return Err(Halt::ScoreOutOfRange);
            }
            (values[number], lengths[number]) =
                (for_mover(total, self.vertices[number].is_payer), length);
            while let Some(MoveTo { from, cost, .. }) = self.take_move_to(number) {
                let (way, best, vertex) = (
                    (total.saturating_add(cost), length + 1),
                    &mut ways[from],
                    &self.vertices[from],
                );
                // Every way has at least one move, so a length of 0 means that none is known yet.
                let is_better = best.1 == 0 || (way < *best) == vertex.is_payer;
                if is_better {
                    *best = way;
                }
                if vertex.is_payer && is_better || !vertex.is_payer && vertex.open_moves == 0 {
                    free.push_on_heap(&mut queue, Reverse((best.0, best.1, from as u32)))?;
                }
            }
        }
        Ok(())
    }
}
