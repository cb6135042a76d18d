//! A board of rows and columns. Cell `row * cols + col` is that bit of a set.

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

    /// Does the board need version 2 of the format?
    pub fn is_wide(self) -> bool {
        u32::from(self.rows) * u32::from(self.cols) > 64
    }

    pub fn cells(self) -> Set {
        Set::MAX >> (128 - self.rows * self.cols)
    }

    /// The two players' stones, and the empty cells.
    pub fn read(self, bytes: &mut Bytes<'_>) -> Result<([Set; 2], Set), Flaw> {
        let first = bytes.set(self.is_wide())?;
        let second = bytes.set(self.is_wide())?;
        require(
            first & second == 0 && (first | second) & !self.cells() == 0,
            "a stone is off the board, or on another",
        )?;
        Ok(([first, second], self.cells() & !first & !second))
    }

    /// Bit 0 of `symmetry` reverses the rows, bit 1 the columns, and bit 2 then swaps the two.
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

    /// The rows as the judge writes them.
    pub fn write(self, stones: [Set; 2], marks: [char; 2]) -> String {
        self.draw(stones, marks).split_whitespace().flat_map(|row| [row, "\n"]).collect()
    }

    /// The board for a report, with a line end and an indent before each row.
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
