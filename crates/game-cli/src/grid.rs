//! Rectangular boards: their cells, their notation and their symmetries.

use crate::{Bits, Move, Permutation};

/// A board of at most 64 cells, numbered in row-major order:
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
    /// Every cell.
    #[inline]
    pub const fn cells(self) -> Bits {
        Bits::below(self.rows as u32 * self.cols as u32)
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

    /// `(row,col)`.
    pub fn name(self, cell: u8) -> String {
        let (row, col) = self.place(cell);
        format!("({row},{col})")
    }

    /// The cell at `(row, col)` if it is empty, or why it cannot be played.
    pub fn find_empty(self, stones: [Bits; 2], (row, col): (u64, u64)) -> Result<Move, String> {
        if row >= self.rows.into() || col >= self.cols.into() {
            let last = self.name(self.rows * self.cols - 1);
            return Err(format!("({row},{col}) is off the board, which runs from (0,0) to {last}"));
        }
        let cell = self.cell(row as u8, col as u8);
        if self.empty(stones).has(cell) { Ok(cell) } else { Err(format!("({row},{col}) is taken")) }
    }

    /// The cells that hold no stone.
    #[inline]
    pub fn empty(self, stones: [Bits; 2]) -> Bits {
        self.cells() - stones[0] - stones[1]
    }

    /// Writes the rows as a judge does, with `marks` for the two players' stones.
    pub fn write(self, stones: [Bits; 2], marks: [u8; 2], out: &mut String) {
        for cell in self.cells().iter() {
            out.push(owner(stones, cell).map_or('.', |player| marks[player].into()));
            if self.place(cell).1 + 1 == self.cols {
                out.push('\n');
            }
        }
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
        kinds.map(|kind| self.cells().iter().map(|cell| image(kind, cell)).collect()).collect()
    }
}

/// The player whose stone is on `cell`.
pub(crate) fn owner(stones: [Bits; 2], cell: u8) -> Option<usize> {
    stones.iter().position(|side| side.has(cell))
}
