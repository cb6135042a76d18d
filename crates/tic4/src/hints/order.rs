//! Move ordering. These heuristics only sort the moves, and never remove one.
//!
//! A cell scores the [`weight`] of each live line (a line that can still be completed) through it. A line's weight
//! doubles with each stone on it.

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
    // If only one player has lines, the result depends on whether the defender can block them all with pairs of
    // cells. A stone that blocks a whole group of overlapping lines saves the defender one pair, so such cells get
    // a bonus.
    if lines.iter().any(Lines::is_empty) {
        for side in lines {
            for group in pairing::groups(side, empty) {
                add(group & cells, WHOLE);
            }
        }
    }
    best_first(cells, |cell| worths[usize::from(cell)])
}

/// Sorts an attacker's moves by the total weight of the attacker's `lines` through each cell, highest first. That
/// total is how much the move adds to the attacker's Erdős–Selfridge potential.
pub fn by_potential<W: Word>(cells: Bits<W>, lines: &[Bits<W>], empty: Bits<W>) -> Moves<Move> {
    let mut worths = W::for_each_bit(0);
    for &line in lines {
        for cell in (line & cells).iter() {
            worths[usize::from(cell)] += weight(line & empty);
        }
    }
    best_first(cells, |cell| worths[usize::from(cell)])
}

/// Sorts `cells` by decreasing `worth`. Ties go to the lowest cell.
#[inline]
pub fn best_first<W: Word>(cells: Bits<W>, worth: impl Fn(Move) -> u32) -> Moves<Move> {
    let mut ranked: SmallVec<[u64; 64]> =
        cells.iter().map(|cell| u64::from(!worth(cell)) << 8 | u64::from(cell)).collect();
    ranked.sort_unstable();
    ranked.iter().map(|&ranked| ranked as Move).collect()
}
