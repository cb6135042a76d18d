//! Move ordering. These heuristics only sort the moves, and never remove one.
//!
//! A *line* is a run of cells that wins if one player fills it. The lines that are passed to this module are those that
//! can still be completed. A cell's score is the total [`weight`] of the lines through the cell. A line's weight
//! doubles with each stone on the line.

use bitboard::{Bits, Word};
use search::Moves;
use smallvec::SmallVec;

use super::live::Lines;
use super::pairing;
use super::prospects::{WHOLE, weight};
use crate::rules::Move;

/// Sorts `cells` by the total weight of both players' `lines` through each cell, highest first.
#[inline]
pub fn by_lines<W: Word>(cells: Bits<W>, lines: &[Lines<W>; 2], empty: Bits<W>) -> Moves<Move> {
    let mut worths = W::for_each_bit(0);
    let mut add = |cells: Bits<W>, weight: u32| {
        for cell in cells.iter() {
            worths[usize::from(cell)] += weight;
        }
    };
    for side in lines {
        for &line in side {
            add(line & cells, weight(line & empty));
        }
    }
    // If only one player has lines, the other player (the defender) can draw by reserving a pair of empty cells on
    // every line (see `pairing`). A *group* is a run of overlapping lines that can share one pair. If a stone blocks a
    // whole group, the defender needs one pair fewer. So a cell gets a bonus for each group that it would block.
    if lines.iter().any(Lines::is_empty) {
        for side in lines {
            for group in pairing::groups(side, empty) {
                add(group & cells, WHOLE);
            }
        }
    }
    best_first(cells, |cell| worths[usize::from(cell)])
}

/// Sorts the moves in `cells` by the total weight of the attacker's `lines` through each cell, highest first. The
/// attacker is the player to move. A stone on a cell doubles those lines' weights. So this order favours the moves
/// that add most to the attacker's Erdős–Selfridge *potential*, the sum of the weights of all the lines.
pub fn by_potential<W: Word>(cells: Bits<W>, lines: &[Bits<W>], empty: Bits<W>) -> Moves<Move> {
    let mut worths = W::for_each_bit(0);
    for &line in lines {
        for cell in (line & cells).iter() {
            worths[usize::from(cell)] += weight(line & empty);
        }
    }
    best_first(cells, |cell| worths[usize::from(cell)])
}

/// Sorts `cells` by decreasing `worth`. Among cells of equal worth, the lowest-numbered cell comes first.
#[inline]
pub fn best_first<W: Word>(cells: Bits<W>, worth: impl Fn(Move) -> u32) -> Moves<Move> {
    let mut ranked: SmallVec<[u64; 64]> =
        cells.iter().map(|cell| u64::from(!worth(cell)) << 8 | u64::from(cell)).collect();
    ranked.sort_unstable();
    ranked.iter().map(|&ranked| ranked as Move).collect()
}
