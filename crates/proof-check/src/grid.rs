//! A board of rows and columns. Cell `row * cols + col` is that bit of a set.

use crate::bytes::{Bytes, Flaw, has, members, require};

#[derive(Clone, Copy)]
pub struct Grid {
    pub rows: u8,
    pub cols: u8,
}

impl Grid {
    pub fn new(rows: u8, cols: u8) -> Result<Self, Flaw> {
        require(
            (1..=64).contains(&(u32::from(rows) * u32::from(cols))),
            "a board has 1 to 64 cells",
        )?;
        Ok(Self { rows, cols })
    }

    pub fn cells(self) -> u64 {
        u64::MAX >> (64 - self.rows * self.cols)
    }

    /// The two players' stones, and the empty cells.
    pub fn read(self, bytes: &mut Bytes<'_>) -> Result<([u64; 2], u64), Flaw> {
        let [first, second] = [bytes.set()?, bytes.set()?];
        require(
            first & second == 0 && (first | second) & !self.cells() == 0,
            "a stone is off the board, or on another",
        )?;
        Ok(([first, second], self.cells() & !first & !second))
    }

    /// Bit 0 of `symmetry` reverses the rows, bit 1 the columns, and bit 2 then swaps the two.
    pub fn image(self, set: u64, symmetry: u8) -> Option<u64> {
        let moved = |cell: u8| {
            let (row, col) = (cell / self.cols, cell % self.cols);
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
    pub fn write(self, stones: [u64; 2], marks: [char; 2]) -> String {
        self.draw(stones, marks).split_whitespace().flat_map(|row| [row, "\n"]).collect()
    }

    /// Each row comes after a line end.
    pub fn draw(self, stones: [u64; 2], marks: [char; 2]) -> String {
        let mut text = String::new();
        for cell in members(self.cells()) {
            text += if cell % self.cols == 0 { "\n  " } else { "" };
            text.push(
                stones.iter().position(|&side| has(side, cell)).map_or('.', |side| marks[side]),
            );
        }
        text
    }
}
