//! Parses a board of known size that is written as rows of cells, as in the judge's format.

use bitboard::{Bits, Grid, Word};
use game_shell::text::counted;

use super::clean::after_blanks;
use super::{CellNames, Input, InputError, Syntax};
use crate::grids;

impl Input {
    /// Reads a board of size `grid`, and returns each player's stones.
    ///
    /// By default, a stone is one of `marks`, in upper or lower case, and an empty cell is `.`. If the user gave
    /// `--cells`, the marks from that option are used instead.
    pub fn board<W: Word>(
        &mut self,
        grid: Grid,
        marks: [u8; 2],
    ) -> Result<[Bits<W>; 2], InputError> {
        let mut stones = [Bits::NONE; 2];
        for row in 0..grid.rows {
            let cells = match self.names.is_none().then(|| self.plain_row(grid, marks)).flatten() {
                Some(cells) => Ok(cells),
                None => match self.names.clone() {
                    Some(names) => self.named_row(grid, &names),
                    None => self.any_row(grid, marks, row),
                },
            };
            let cells = cells
                .map_err(|fault| fault.labelled(format!("row {} of {}", row + 1, grid.rows)))?;
            for (side, cells) in stones.iter_mut().zip(cells) {
                *side |= cells << grid.cell(row, 0).into();
            }
            self.expect_line(|| {
                let mut line = String::new();
                grids::write(Grid { rows: 1, ..grid }, cells, marks, &mut line);
                line.trim_end().into()
            });
        }
        Ok(stones)
    }

    /// Checks whether the next line is another row of the board, which would mean that the board has too many rows.
    ///
    /// A line with spaces counts as a row only if the previous row had spaces too. For example, suppose that a
    /// `stake-claim` board has rows such as `01`, and the next line is `1 .`. That line is not a row. It is a new case:
    /// the size 1, followed by an empty 1×1 board.
    pub fn row_follows(&mut self, grid: Grid, marks: [u8; 2]) -> bool {
        if !self.peek().is_some_and(|first| is_cell(first, marks)) || !self.starts_line(self.at) {
            return false;
        }
        let line = self.rest_of_line();
        let cols = usize::from(grid.cols);
        let mut cells = line.iter().filter(|&&byte| byte != b' ');
        (line.len() == cols || self.item.end - self.item.start > cols)
            && cells.clone().count() == cols
            && cells.all(|&byte| is_cell(byte, marks))
    }

    /// The fast path: reads a row that is in exactly the judge's format, with no branch for each cell. If the row is
    /// written in any other way, returns `None` and leaves the row unread.
    #[inline]
    fn plain_row<W: Word>(&mut self, grid: Grid, marks: [u8; 2]) -> Option<[Bits<W>; 2]> {
        self.peek()?;
        let end = self.at + usize::from(grid.cols);
        let (&after, row) = self.text.get(self.at..=end)?.split_last()?;
        let mut stones = [0u64; 2];
        let mut is_plain = after <= b' ' && grid.cols <= 64;
        for &byte in row.iter().rev() {
            stones = [0, 1].map(|side| stones[side] << 1 | u64::from(byte == marks[side]));
            is_plain &= (byte == b'.') | (byte == marks[0]) | (byte == marks[1]);
        }
        is_plain.then(|| self.consume(end)).map(|()| stones.map(|side| Bits(side).resized()))
    }

    /// Reads a row written with the marks that the user chose with `--cells`. The row must be on one line.
    ///
    /// A row at the start of a line must not be followed by more cells. A row that begins in the middle of a line may
    /// be followed by a space and another row.
    fn named_row<W: Word>(
        &mut self,
        grid: Grid,
        names: &CellNames,
    ) -> Result<[Bits<W>; 2], InputError> {
        let help =
            format!("a row is {}, written with the marks from --cells", counted(grid.cols, "cell"));
        if self.peek().is_none() {
            return Err(self.expected("this row", &help));
        }
        let mut cells = [Bits::NONE; 3];
        let mut end = self.at;
        let is_whole = (0..grid.cols).all(|col| {
            end = after_blanks(&self.text, end);
            let found = names.first_in(&self.text[end..]);
            found
                .map(|(kind, length)| {
                    cells[kind] |= Bits::one(col);
                    end += length;
                })
                .is_some()
        });
        let is_followed = names.first_in(&self.text[after_blanks(&self.text, end)..]).is_some();
        if !is_whole || is_followed && (self.starts_line(self.at) || self.text[end] != b' ') {
            self.skip_line();
            return Err(self.fault_in_item("this is not a row of the board", help));
        }
        self.consume(end);
        Ok([cells[1], cells[2]])
    }

    /// Reads a row, allowing upper-case marks and spaces between the cells. If the row is invalid, the error says what
    /// is wrong with it.
    fn any_row<W: Word>(
        &mut self,
        grid: Grid,
        marks: [u8; 2],
        row: u8,
    ) -> Result<[Bits<W>; 2], InputError> {
        let cols = usize::from(grid.cols);
        let resizing = self.syntax.resizing;
        let help = || {
            let [first, second] = marks.map(char::from);
            let rows = counted(grid.rows, "row");
            let cells = counted(cols, "cell");
            format!("a board is {rows} of {cells}, each `{first}`, `{second}` or `.`{resizing}")
        };
        if self.peek().is_none() {
            return Err(self.expected(&format!("row {}", row + 1), &help()));
        }

        let line = self.rest_of_line();
        let length = row_length(line, cols, self.starts_line(self.at), self.syntax);
        let start = self.at;
        let written = &line[..length];
        let count = written.iter().filter(|&&byte| byte != b' ').count();
        if let Some(at) = written.iter().position(|&byte| byte != b' ' && !is_cell(byte, marks)) {
            if at == 0 && count != cols {
                return Err(self.expected(&format!("row {}", row + 1), &help()));
            }
            let span = self.span(start + at, start + at + 1);
            let help = match written[at] {
                b'0' if marks.contains(&b'o') => "this is the digit 0; write the letter o",
                b'o' | b'O' if marks.contains(&b'0') => "this is the letter o; write the digit 0",
                _ => &help(),
            };
            let cause = format!("`{}` is not a cell", self.quote(span));
            return Err(self.fault_in_text(span, cause, help));
        }
        if count != cols {
            let cause = format!("this row has {}, not {cols}", counted(count, "cell"));
            self.consume(start + length);
            return Err(self.fault_in_item(cause, help()));
        }

        let stones = marks.map(|mark| {
            let cells = (0..).zip(written.iter().filter(|&&byte| byte != b' '));
            cells.filter(|(_, byte)| byte.eq_ignore_ascii_case(&mark)).map(|(col, _)| col).collect()
        });
        self.consume(start + length);
        Ok(stones)
    }
}

fn is_cell(byte: u8, marks: [u8; 2]) -> bool {
    byte == b'.' || marks.contains(&byte.to_ascii_lowercase())
}

/// Decides where the row at the start of `line` ends, and returns the row's length in bytes. The first rule that
/// applies is used:
///
/// - If the first word has exactly `cols` cells, that word is the row.
/// - If `starts_line` is true and `line` has fewer than `2 * cols` cells, all of `line` is the row, however it is
///   spaced. The exception is a full row followed by one of the judge's symbols, such as `$`.
/// - Otherwise the row is either one word (`xo..`) or a run of single cells (`x o . .`). The two styles cannot be
///   mixed, so that a short row does not take a cell from the next row.
fn row_length(line: &[u8], cols: usize, starts_line: bool, syntax: Syntax) -> usize {
    let is_terminator = |at: usize| syntax.is_symbol(line[at]);
    // Look at only the first `2 * cols` cells. The whole input may be on this line, and scanning the whole line for
    // every row would be slow.
    let cells: Vec<usize> = (0..line.len()).filter(|&at| line[at] != b' ').take(2 * cols).collect();
    let word = line.iter().take_while(|&&byte| byte != b' ').count();
    let closed = cells.get(cols).is_some_and(|&at| is_terminator(at));
    if word == cols {
        word
    } else if starts_line && cells.len() < 2 * cols && !closed {
        line.len()
    } else if word > 1 {
        if closed && word == cols + 1 { cols } else { word }
    } else {
        let single = |&&at: &&usize| line.get(at + 1).is_none_or(|&next| next == b' ');
        cells.iter().take(cols).take_while(single).last().map_or(word, |at| at + 1)
    }
}
