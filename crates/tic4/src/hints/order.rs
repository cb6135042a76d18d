//! Which moves to try first. These are guesses, and prune nothing.

use bitboard::{Bits, Word};
use search::Moves;
use smallvec::SmallVec;

use super::live::Lines;
use super::pairing;
use super::prospects::{WHOLE, weight};
use crate::rules::Move;

/// The `cells` whose `lines`, of both sides, are nearest to being complete come first.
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
    // With no race, the game is about pairs, and a stone that stops a whole group saves the defender a pair.
    if lines.iter().any(Lines::is_empty) {
        for side in lines {
            for group in pairing::groups(side, empty) {
                add(group & cells, WHOLE);
            }
        }
    }
    best_first(cells, |cell| worths[usize::from(cell)])
}

/// For an attacker whose `lines` alone count: the cells that add most to the potential come first.
pub fn by_potential<W: Word>(cells: Bits<W>, lines: &[Bits<W>], empty: Bits<W>) -> Moves<Move> {
    let mut worths = W::for_each_bit(0);
    for &line in lines {
        for cell in (line & cells).iter() {
            worths[usize::from(cell)] += weight(line & empty);
        }
    }
    best_first(cells, |cell| worths[usize::from(cell)])
}

/// The `cells` in order of falling `worth`. Of cells that are worth the same, the lowest comes first.
#[inline]
pub fn best_first<W: Word>(cells: Bits<W>, worth: impl Fn(Move) -> u32) -> Moves<Move> {
    let mut ranked: SmallVec<[u64; 64]> =
        cells.iter().map(|cell| u64::from(!worth(cell)) << 8 | u64::from(cell)).collect();
    ranked.sort_unstable();
    ranked.iter().map(|&ranked| ranked as Move).collect()
}
