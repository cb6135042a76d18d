//! The order in which cells are tried, and which of them dominate others.

use std::cmp::Reverse;

use bitboard::Bits;
use smallvec::SmallVec;

use super::graph::Graph;
use super::next_random;
use super::scores::Scores;
use crate::rules::Move;

pub struct Ranked {
    pub cell: Move,
    pub bit: Bits,
    /// The cells that are at least as good. While one of them is empty, this cell need not be tried.
    pub dominators: Bits,
}

impl Ranked {
    #[inline]
    pub fn is_worth_trying(&self, empty: Bits) -> bool {
        (self.bit | self.dominators) & empty == self.bit
    }
}

/// The empty cells, the most influential first.
pub fn ranking(cells: &[u8], graphs: &[Graph; 2], scores: Option<&Scores>) -> Vec<Ranked> {
    let joins = |index: usize| -> u64 {
        graphs
            .iter()
            .map(|graph| u64::from(graph.joined_cells[index].count() + graph.links[index].count()))
            .sum()
    };
    let influence = scores.map_or_else(|| (0..cells.len()).map(joins).collect(), Scores::influence);
    let mut order: Vec<usize> = (0..cells.len()).collect();
    order.sort_by_key(|&index| Reverse(influence[index]));

    // If one cell is as good as another for both players, taking it is as good a move: the rest of the
    // game can be played with the two swapped. That ends with the same board, or with the mover holding
    // the better cell and the other player the worse, where it was the other way round.
    // Only earlier cells count, so the first is always tried.
    let mut earlier = Bits::NONE;
    let mut ranking = Vec::with_capacity(cells.len());
    for index in order {
        let [first, second] =
            graphs.each_ref().map(|graph| graph.at_least_as_good_as(cells, index));
        let ranked = Ranked {
            cell: cells[index],
            bit: Bits::one(index as u8),
            dominators: first & second & earlier,
        };
        earlier |= ranked.bit;
        ranking.push(ranked);
    }
    ranking
}

/// Pseudo-random ways to share out the cells. Each is followed by its complement, which reduces the variance.
const SAMPLES: [u32; 64] = {
    let mut samples = [0; 64];
    let mut state = 1u64;
    let mut index = 0;
    while index < samples.len() {
        state = next_random(state);
        samples[index] = (state >> 32) as u32;
        samples[index + 1] = !(state >> 32) as u32;
        index += 2;
    }
    samples
};

/// The `empty` subset in order of influence now that the first player holds `first`: how much a sample of
/// endings changes when a cell changes hands.
#[inline]
pub fn by_influence(scores: &Scores, first: Bits, empty: Bits) -> SmallVec<[u8; 32]> {
    // More samples give a better order, which is worth its cost only before a long search.
    let count = if empty.count() >= 13 { SAMPLES.len() } else { SAMPLES.len() / 4 };
    let mut endings = [(0, 0); SAMPLES.len()];
    for (ending, &sample) in endings.iter_mut().zip(&SAMPLES[..count]) {
        let held = first.0 | empty.0 & u64::from(sample);
        *ending = (held, scores.get(Bits(held)));
    }
    let influence = |index: u8| -> u32 {
        let change =
            |&(held, score): &(u64, i32)| scores.get(Bits(held ^ 1 << index)).abs_diff(score);
        endings[..count].iter().map(change).sum()
    };
    let mut ranked: SmallVec<[u32; 32]> =
        empty.iter().map(|index| !influence(index) << 8 | u32::from(index)).collect();
    ranked.sort_unstable();
    ranked.iter().map(|&ranked| ranked as u8).collect()
}
