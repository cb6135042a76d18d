//! A rectangular board. The cell at `(row, col)` has the number `row * cols + col`, which is also its bit in a [`Set`].

use crate::bytes::{Bytes, Flaw, Set, has, members, require};

#[derive(Clone, Copy)]
pub struct Grid {
    pub rows: u8,
    pub cols: u8,
}

impl Grid {
    pub fn new(rows: u8, cols: u8) -> Result<Self, Flaw> {
        require(
            (1..=128).contains(&(u32::from(rows) * u32::from(cols))),
            "a board has 1 to 128 cells",
        )?;
        Ok(Self { rows, cols })
    }

    /// Returns whether the board has more than 64 cells. If so, a certificate stores each set of cells in 16 bytes,
    /// which requires version 2 of the format.
    pub fn is_wide(self) -> bool {
        u32::from(self.rows) * u32::from(self.cols) > 64
    }

    pub fn cells(self) -> Set {
        Set::MAX >> (128 - self.rows * self.cols)
    }

    /// Reads and validates both players' stones. Returns the stones and the empty cells.
    pub fn read(self, bytes: &mut Bytes<'_>) -> Result<([Set; 2], Set), Flaw> {
        let first = bytes.set(self.is_wide())?;
        let second = bytes.set(self.is_wide())?;
        require(
            first & second == 0 && (first | second) & !self.cells() == 0,
            "a stone is off the board, or on another",
        )?;
        Ok(([first, second], self.cells() & !first & !second))
    }

    /// Returns `set` rotated or reflected by `symmetry`. Returns `None` if the symmetry needs a square board and the
    /// board is not square.
    ///
    /// Bit 0 of `symmetry` reverses the order of the rows, and bit 1 reverses the order of the columns. Bit 2 then
    /// transposes the board.
    pub fn image(self, set: Set, symmetry: u8) -> Option<Set> {
        let moved = |cell: u8| {
            let row = cell / self.cols;
            let col = cell % self.cols;
            let row = if symmetry & 1 != 0 { self.rows - 1 - row } else { row };
            let col = if symmetry & 2 != 0 { self.cols - 1 - col } else { col };
            1 << if symmetry & 4 != 0 { col * self.cols + row } else { row * self.cols + col }
        };
        (symmetry < 4 || self.rows == self.cols).then(|| members(set).map(moved).sum())
    }

    pub fn name(self, cell: u8) -> String {
        format!("({},{})", cell / self.cols, cell % self.cols)
    }

    /// Formats the board as in the judge's input, one row per line.
    pub fn write(self, stones: [Set; 2], marks: [char; 2]) -> String {
        self.draw(stones, marks).split_whitespace().flat_map(|row| [row, "\n"]).collect()
    }

    /// Formats the board for display. Each row is preceded by a newline and an indent.
    pub fn draw(self, stones: [Set; 2], marks: [char; 2]) -> String {
        let mut text = String::new();
        for cell in members(self.cells()) {
            if cell % self.cols == 0 {
                text += "\n  ";
            }
            let owner = stones.iter().position(|&side| has(side, cell));
            text.push(owner.map_or('.', |side| marks[side]));
        }
        text
    }
}
