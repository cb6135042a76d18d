//! Rectangular boards: their cells and their symmetries.

use crate::bits::Bits;
use crate::symmetry::Permutation;
use crate::word::Word;

/// A board of at most 128 cells, numbered in row-major order:
///
/// ```text
/// 0 1 2
/// 3 4 5
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The number of rows.
    pub rows: u8,
    /// The number of columns.
    pub cols: u8,
}

impl Grid {
    /// Returns the number of cells.
    #[inline]
    pub const fn size(self) -> u8 {
        self.rows * self.cols
    }

    /// Returns the set of all cells.
    #[inline]
    pub fn cells<W: Word>(self) -> Bits<W> {
        Bits::below(self.size().into())
    }

    /// Returns the index of the cell at `(row, col)`.
    #[inline]
    pub const fn cell(self, row: u8, col: u8) -> u8 {
        row * self.cols + col
    }

    /// Returns the `(row, col)` of `cell`.
    #[inline]
    pub const fn place(self, cell: u8) -> (u8, u8) {
        (cell / self.cols, cell % self.cols)
    }

    /// Returns the cells on which neither player has a stone.
    #[inline]
    pub fn empty<W: Word>(self, stones: [Bits<W>; 2]) -> Bits<W> {
        self.cells() - stones[0] - stones[1]
    }

    /// Returns the rotations and reflections that map the board onto itself, except the identity. A square has
    /// seven, and any other rectangle has three.
    pub fn symmetries(self) -> Vec<Permutation> {
        // `kind` selects a symmetry. Bit 0 flips the board top to bottom, and bit 1 flips it left to right. Bit 2
        // transposes the board after those flips.
        let image = |kind: u8, cell: u8| {
            let (row, col) = self.place(cell);
            let row = if kind & 1 != 0 { self.rows - 1 - row } else { row };
            let col = if kind & 2 != 0 { self.cols - 1 - col } else { col };
            if kind & 4 != 0 { self.cell(col, row) } else { self.cell(row, col) }
        };
        let kinds = if self.rows == self.cols { 1..8 } else { 1..4 };
        kinds.map(|kind| (0..self.size()).map(|cell| image(kind, cell)).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWO_BY_THREE: Grid = Grid { rows: 2, cols: 3 };

    #[test]
    fn cells_are_numbered_row_by_row() {
        let places = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)];
        for (cell, (row, col)) in (0..).zip(places) {
            assert_eq!(TWO_BY_THREE.cell(row, col), cell);
            assert_eq!(TWO_BY_THREE.place(cell), (row, col));
        }
    }

    #[test]
    fn the_largest_boards_fill_their_words() {
        assert_eq!(Grid { rows: 8, cols: 8 }.cells(), Bits(u64::MAX));
        assert_eq!(Grid { rows: 8, cols: 16 }.cells(), Bits(u128::MAX));
    }

    #[test]
    fn empty_cells_are_on_the_board_and_hold_no_stone() {
        let stones: [Bits; 2] = [Bits(0b100_001), Bits(0b000_100)];
        assert_eq!(TWO_BY_THREE.empty(stones), Bits(0b011_010));
    }

    #[test]
    fn a_rectangle_has_two_reflections_and_a_half_turn() {
        let expected = [[3, 4, 5, 0, 1, 2], [2, 1, 0, 5, 4, 3], [5, 4, 3, 2, 1, 0]];
        assert_eq!(TWO_BY_THREE.symmetries(), expected);
    }

    /// Certificates (stored proofs) refer to a symmetry by its index in the list from `symmetries`, so the order of
    /// that list must not change.
    #[test]
    fn a_square_has_seven_symmetries() {
        let expected = [
            [2, 3, 0, 1],
            [1, 0, 3, 2],
            [3, 2, 1, 0],
            [0, 2, 1, 3],
            [1, 3, 0, 2],
            [2, 0, 3, 1],
            [3, 1, 2, 0],
        ];
        assert_eq!(Grid { rows: 2, cols: 2 }.symmetries(), expected);
    }
}
