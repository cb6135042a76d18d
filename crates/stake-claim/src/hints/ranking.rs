//! The one order in which cells are tried, and which of them dominate others.

use std::cmp::Reverse;

use bitboard::Bits;

use super::graph::Graph;
use super::scores::Scores;
use crate::rules::Move;

pub struct Ranked {
    pub cell: Move,
    pub bit: Bits,
    /// While one of these is empty, the cell need not be tried.
    pub betters: Bits,
}

/// The empty cells, the most influential first.
pub fn ranking(cells: &[u8], graphs: &[Graph; 2], scores: Option<&Scores>) -> Vec<Ranked> {
    let joins = |index: usize| -> u64 {
        graphs
            .iter()
            .map(|graph| u64::from(graph.brings[index].count() + graph.links[index].count()))
            .sum()
    };
    let influence = scores.map_or_else(|| (0..cells.len()).map(joins).collect(), Scores::influence);
    let mut order: Vec<usize> = (0..cells.len()).collect();
    order.sort_by_key(|&index| Reverse(influence[index]));

    // If one cell is as good as another for both players, taking it is as good a move: the rest of the
    // game can be played with the two swapped. That ends with the same board, or with the mover holding
    // the better cell and the other player the worse, where it was the other way round. Only earlier cells count, so the first is always tried.
    let mut earlier = Bits::NONE;
    let rank = |index: usize| {
        let [first, second] =
            graphs.each_ref().map(|graph| graph.at_least_as_good_as(cells, index));
        let ranked = Ranked {
            cell: cells[index],
            bit: Bits::one(index as u8),
            betters: first & second & earlier,
        };
        earlier |= ranked.bit;
        ranked
    };
    order.into_iter().map(rank).collect()
}
