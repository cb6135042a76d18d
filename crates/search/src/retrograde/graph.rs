//! Every position that can follow one, and the moves that lead to each.
//!
//! Positions are compared whole. Keys and hints speak only of values, and distances need more.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::verdicts::Verdict;
use crate::budget::Meter;
use crate::game::{Game, Score, non_empty};
use crate::halt::Halt;

const NO_EDGE: u32 = u32::MAX;
/// Positions and moves are numbered in 31 bits.
const MOST: usize = 1 << 31;

/// A move, in the list of those that lead to one position.
#[derive(Clone, Copy)]
struct Edge {
    /// Twice the number of the position that it is made in, and one if its maker moves again.
    from: u32,
    next: u32,
}

/// Positions are numbered as they are found.
pub(super) struct Graph<P> {
    pub numbers: FxHashMap<P, u32>,
    /// A draw, unless the game is over there.
    pub verdicts: Vec<Verdict>,
    pub move_counts: Vec<u32>,
    first_edges: Vec<u32>,
    edges: Vec<Edge>,
    max_bytes: usize,
}

impl<P: Clone + Eq + Hash> Graph<P> {
    pub fn new<G: Game<Position = P>>(
        game: &G,
        start: &P,
        max_bytes: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Halt> {
        let (numbers, verdicts, move_counts, first_edges, edges) = Default::default();
        let mut graph = Self { numbers, verdicts, move_counts, first_edges, edges, max_bytes };
        let (mut unlisted, mut size_of_a_win) = (Vec::new(), None::<Score>);
        graph.number(start.clone(), &mut unlisted)?;
        while let Some((number, position)) = unlisted.pop() {
            meter.visit(0)?;
            if let Some(outcome) = game.outcome(&position) {
                let size = outcome.saturating_abs();
                if outcome != 0 && *size_of_a_win.get_or_insert(size) != size {
                    return Err(Halt::HasPoints);
                }
                graph.verdicts[number as usize] = match outcome {
                    1.. => Verdict::Win(0),
                    0 => Verdict::Draw,
                    _ => Verdict::Loss(0),
                };
                continue;
            }
            for mv in non_empty(game.moves(&position))? {
                let step = game.play(&position, mv);
                if step.points != 0 {
                    return Err(Halt::HasPoints);
                }
                let to = graph.number(step.position, &mut unlisted)? as usize;
                let free = graph.free_bytes(&unlisted);
                let next = std::mem::replace(&mut graph.first_edges[to], graph.edges.len() as u32);
                push(
                    &mut graph.edges,
                    Edge { from: 2 * number + u32::from(step.again), next },
                    free,
                )?;
                graph.move_counts[number as usize] += 1;
            }
        }
        Ok(graph)
    }

    /// For each move that leads to a position: where it is made, and whether its maker moves again.
    pub fn moves_to(&self, number: u32) -> impl Iterator<Item = (u32, bool)> {
        let edge = |index: u32| self.edges.get(index as usize);
        std::iter::successors(edge(self.first_edges[number as usize]), move |last| edge(last.next))
            .map(|edge| (edge.from / 2, edge.from % 2 == 1))
    }

    /// A new position also joins those whose moves are `unlisted`.
    fn number(&mut self, position: P, unlisted: &mut Vec<(u32, P)>) -> Result<u32, Halt> {
        if let Some(&number) = self.numbers.get(&position) {
            return Ok(number);
        }
        let number = self.verdicts.len() as u32;
        if self.numbers.len() == self.numbers.capacity() {
            if Self::map_bytes(2 * self.numbers.len() + 4) > self.free_bytes(unlisted) {
                return Err(Halt::TooManyPositions);
            }
            self.numbers.try_reserve(1).map_err(|_| Halt::OutOfMemory)?;
        }
        self.numbers.insert(position.clone(), number);
        let free = self.free_bytes(unlisted);
        push(unlisted, (number, position), free)?;
        let free = self.free_bytes(unlisted) / 3;
        push(&mut self.verdicts, Verdict::Draw, free)?;
        push(&mut self.move_counts, 0, free)?;
        push(&mut self.first_edges, NO_EDGE, free)?;
        Ok(number)
    }

    /// A hash map has a byte of its own for each slot, and keeps an eighth of them free.
    fn map_bytes(capacity: usize) -> usize {
        capacity.div_ceil(7).saturating_mul(8 * (size_of::<(P, u32)>() + 1))
    }

    /// What the cap leaves, with room kept for the queue that works backwards.
    fn free_bytes(&self, unlisted: &Vec<(u32, P)>) -> usize {
        let each = size_of::<Verdict>() + 4 * size_of::<u32>();
        let used = Self::map_bytes(self.numbers.capacity())
            + self.verdicts.capacity() * each
            + self.edges.capacity() * size_of::<Edge>()
            + unlisted.capacity() * size_of::<(u32, P)>();
        self.max_bytes.saturating_sub(used)
    }
}

/// While a list grows, the old and the new are both held, so the new has to fit in what is `free`.
fn push<T>(list: &mut Vec<T>, item: T, free: usize) -> Result<(), Halt> {
    if list.len() == list.capacity() {
        let capacity = (2 * list.len()).clamp(16, MOST);
        if capacity == list.len() || capacity.saturating_mul(size_of::<T>()) > free {
            return Err(Halt::TooManyPositions);
        }
        list.try_reserve_exact(capacity - list.len()).map_err(|_| Halt::OutOfMemory)?;
    }
    list.push(item);
    Ok(())
}
