//! Move ordering, and the pruning of dominated cells.
//!
//! A cell's *influence* is how much the final score depends on which player gets that cell. Cell A *dominates* cell B
//! if, for each of the two players, owning A is at least as good as owning B.
//!
//! The empty cells of the input board are numbered from 0, and a *subset* is a bit set of those numbers. The *first
//! player* is the player to move on the input board.

use std::cmp::Reverse;

use bitboard::Bits;
use smallvec::SmallVec;

use super::graph::Graph;
use super::next_random;
use super::scores::Scores;
use crate::rules::Move;

/// One empty cell in the list that [`ranking()`] returns, which is sorted by the cells' influence on the score.
pub struct Ranked {
    pub cell: Move,
    /// The subset that contains only this cell.
    pub bit: Bits,
    /// The cells that come earlier in the list and *dominate* this cell, which means that they are at least as good for
    /// both players. While any of them is empty, this cell need not be searched.
    pub dominators: Bits,
}

impl Ranked {
    /// Returns whether this cell is empty and all its `dominators` are taken.
    #[inline]
    pub fn is_worth_trying(&self, empty: Bits) -> bool {
        (self.bit | self.dominators) & empty == self.bit
    }
}

/// Sorts the empty cells by influence, highest first, and finds each cell's dominators.
///
/// If `scores` is `None`, a cell's influence is estimated from how many stones and empty cells a move there would
/// connect.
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

    // If cell A dominates cell B, then playing A is at least as good as playing B. After playing A, the player can
    // follow the best strategy for B, with the roles of the two cells swapped. If the player gets both cells, the
    // final board is the same. Otherwise the player has A instead of B, and the opponent has B instead of A, and
    // neither change lowers the player's score.
    //
    // Only higher-ranked cells count as dominators, so two equally good cells cannot prune each other.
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

/// [`by_influence`] uses these pseudo-random samples to fill the board. In each sample, a set bit gives that cell to
/// the first player. Each sample is followed by its complement, which reduces the variance of the estimated influence.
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

/// Returns the cells of the subset `empty`, sorted by their influence on the final score, highest first. `first` is the
/// subset that the first player has already taken.
///
/// A cell's influence is estimated by sampling: fill the board at random, change the owner of that one cell, and
/// measure how much the final score changes.
#[inline]
pub fn by_influence(scores: &Scores, first: Bits, empty: Bits) -> SmallVec<[u8; 32]> {
    // More samples give a better order, but they are worth their cost only when a large search follows.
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
