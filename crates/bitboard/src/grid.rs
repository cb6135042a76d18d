//! Rectangular boards: their cells and their symmetries.

use crate::{Bits, Permutation, Word};

/// A board of at most 128 cells, numbered in row-major order:
///
/// ```text
/// 0 1 2
/// 3 4 5
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The height.
    pub rows: u8,
    /// The width.
    pub cols: u8,
}

impl Grid {
    /// How many cells it has.
    #[inline]
    pub const fn size(self) -> u8 {
        self.rows * self.cols
    }

    /// Every cell.
    #[inline]
    pub fn cells<W: Word>(self) -> Bits<W> {
        Bits::below(self.size().into())
    }

    /// The cell in this row and column.
    #[inline]
    pub const fn cell(self, row: u8, col: u8) -> u8 {
        row * self.cols + col
    }

    /// The cell's row and column.
    #[inline]
    pub const fn place(self, cell: u8) -> (u8, u8) {
        (cell / self.cols, cell % self.cols)
    }

    /// The cells that hold no stone.
    #[inline]
    pub fn empty<W: Word>(self, stones: [Bits<W>; 2]) -> Bits<W> {
        self.cells() - stones[0] - stones[1]
    }

    /// The turns and flips that map the board onto itself, apart from doing nothing.
    pub fn symmetries(self) -> Vec<Permutation> {
        // Bit 0 of a kind flips the rows, bit 1 flips the columns, and bit 2 swaps the two.
        let image = |kind: u8, cell: u8| {
            let (row, col) = self.place(cell);
            let row = if kind & 1 != 0 { self.rows - 1 - row } else { row };
            let col = if kind & 2 != 0 { self.cols - 1 - col } else { col };
            if kind & 4 != 0 { self.cell(col, row) } else { self.cell(row, col) }
        };
        let kinds = 1..if self.rows == self.cols { 8 } else { 4 };
        kinds.map(|kind| (0..self.size()).map(|cell| image(kind, cell)).collect()).collect()
    }
}
