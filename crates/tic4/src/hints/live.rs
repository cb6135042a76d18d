//! The lines that a side can still complete.

use bitboard::{Bits, Word};
use smallvec::SmallVec;

/// Some lines, in the order of the rules' list.
pub type Lines<W> = SmallVec<[Bits<W>; 64]>;

/// Adds to `live` the lines within `open` that matter. A line's *gap* is its `empty` cells.
///
/// A line whose gap holds a neighbour's whole gap is left out: the neighbour is always complete first.
/// Two lines with the same gap of two cells or more lie on one row, column or diagonal, and so does every line
/// between them in the list, with no other gap. So only one of them stays.
#[inline]
pub fn within<W: Word>(all: &[Bits<W>], open: Bits<W>, empty: Bits<W>, live: &mut Lines<W>) {
    for batch in all.chunks(64) {
        // Marking them first avoids a branch for each line, which could not be predicted.
        let is_open =
            batch.iter().rev().fold(0, |marks, &line| marks << 1 | u64::from(open.covers(line)));
        for index in Bits(is_open).iter() {
            let line = batch[usize::from(index)];
            if live.last().is_some_and(|&last| line.covers(last & empty)) {
                continue;
            }
            while live.last().is_some_and(|last| last.covers(line & empty)) {
                live.pop();
            }
            live.push(line);
        }
    }
}

/// For each empty cell of some lines, the cells that lie on every line through it.
///
/// If b is such a cell for a, on both sides' lines, then b *dominates* a: it is as good a move. Compare the
/// two positions after each, calling whichever of a and b is still empty by one name. After b, each of the
/// mover's gaps is the same or smaller, and each of the other side's lines is the same or blocked.
pub struct Companions<W: Word>(W::ForEachBit<Bits<W>>);

impl<W: Word> Companions<W> {
    #[inline]
    pub fn new<'a>(lines: impl IntoIterator<Item = &'a Bits<W>>, empty: Bits<W>) -> Self {
        let mut companions = W::for_each_bit(empty);
        for &line in lines {
            for cell in (line & empty).iter() {
                companions[usize::from(cell)] &= line;
            }
        }
        Self(companions)
    }

    /// Removes each of the `cells` that a remaining cell dominates. Of two that dominate each other, the last stays.
    /// So each cell that is removed is dominated, perhaps by way of others, by one that stays.
    #[inline]
    pub fn undominated(&self, cells: Bits<W>) -> Bits<W> {
        cells.iter().fold(cells, |kept, cell| {
            if (self.of(cell) & kept).any() { kept - Bits::one(cell) } else { kept }
        })
    }

    /// The other cells that lie on every line through `cell`.
    #[inline]
    pub fn of(&self, cell: u8) -> Bits<W> {
        self.0[usize::from(cell)] - Bits::one(cell)
    }
}
