//! Interprets the text of each cell of a pasted board, and checks that the rows form a board.
//!
//! Pasted text can often be split into rows and cells in several ways. Each way is a [`Reading`], and a reading that
//! fails a check here has a [`Flaw`]. A *mark* is the text in a cell, such as `x` or `.`. *Labels* are the numbers or
//! letters that name the rows and columns.

use bitboard::{Bits, Grid};
use game_shell::text::counted;

use super::labels::Labels;
use crate::input::CellNames;

pub(super) const HOW: &str =
    "write each cell as x, o, or `.`, `_` or `-` if it is empty; or name your marks with --cells";
/// The words that programs use for an empty cell.
const EMPTY_WORDS: [&str; 7] = ["none", "null", "nil", "nullptr", "undefined", "empty", "blank"];
/// A board written on one line needs at least this many cells, unless `--size` is given. A shorter line is more likely
/// one row of an incomplete board.
const LEAST_FLAT: usize = 9;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Empty,
    Player(usize),
    /// A number, whose meaning depends on the rest of the board. See [`interpret_numbers`].
    Number(i64),
}

/// For each row, its whole text (for error messages) and the text of each of its cells.
pub(super) type Rows<'a> = Vec<(&'a str, Vec<&'a str>)>;

/// One way to split pasted text into rows of cells, plus any row and column labels.
pub(super) struct Reading<'a> {
    /// The rows, without their labels. Never empty.
    pub rows: Rows<'a>,
    pub labels: Labels<'a>,
}

impl<'a> Reading<'a> {
    pub fn unlabelled(rows: Rows<'a>) -> Self {
        Self { rows, labels: Labels::default() }
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().flat_map(|(_, cells)| cells).copied()
    }

    /// Rejects this reading if it is ambiguous: its board is square, but the same text could also be a non-square
    /// board. If the user gave `--size`, there is no ambiguity and nothing is rejected.
    pub fn reject_if_ambiguous(self, spelling: &Spelling<'_>) -> Result<Self, Flaw<'a>> {
        let is_square = self.rows.iter().all(|(_, cells)| cells.len() == self.rows.len());
        if spelling.size.is_some() || !is_square {
            return Ok(self);
        }
        let at = self.labels.of_columns.first().map_or(self.rows[0].0, |side| side[0]);
        if self.labels_may_be_cells(spelling) {
            let cause = "these may be labels, or cells of a board that is not square";
            Err(Stage::Doubt.flaw(at, cause, "remove the labels, or give --size"))
        } else if self.edge_may_be_margin(spelling) {
            let cause = "the blank first or last column may be empty cells, or only a margin";
            Err(Stage::Doubt.flaw(
                at,
                cause,
                "write all the empty cells in one way, or give --size",
            ))
        } else {
            Ok(self)
        }
    }

    /// Checks whether the supposed labels could instead be a row or column of cells. Three conditions must all hold:
    ///
    /// - Either the rows or the columns are labelled, but not both.
    /// - Numbers are plausible as cells: either some cell is a positive number, or the user gave `--cells`.
    /// - Every label would be a valid cell.
    fn labels_may_be_cells(&self, spelling: &Spelling<'_>) -> bool {
        let is_index = |text: &str| matches!(spelling.cell(text), Some(Cell::Number(1..)));
        let has_numeric_cells = spelling.names.is_some() || self.cells().any(is_index);
        self.labels.of_columns.is_empty() != self.labels.of_rows.is_empty()
            && has_numeric_cells
            && self.labels.all().all(|label| spelling.cell(label).is_some())
    }

    /// Checks whether the first or last column could be padding instead of cells. That is so if the column is all
    /// blank, while other empty cells are written with a visible mark such as `.`.
    fn edge_may_be_margin(&self, spelling: &Spelling<'_>) -> bool {
        let is_blank = |col: usize| self.rows.iter().all(|(_, cells)| cells[col].trim().is_empty());
        // An underscore does not count as a visible mark for an empty cell, since it may only be underlining, as in
        // `_x_`.
        let has_mark = self.cells().any(|cell| spelling.marks_empty(cell) && !cell.contains('_'));
        has_mark && (is_blank(0) || is_blank(self.rows.len() - 1))
    }
}

/// Says which check rejected a reading. The checks run in the order of these variants. If every reading is rejected,
/// the user sees the error from the reading that got furthest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    /// Some text is not a valid cell.
    Cells,
    /// The rows differ in length.
    Widths,
    /// Some cells are numbers whose meaning is unknown.
    Numbers,
    /// The board is not square, or does not match `--size`.
    Shape,
    /// The text is ambiguous: it could also mean something else.
    Doubt,
}

/// The reason that a reading is invalid. `at` is the offending text, in its ASCII form. `cause` may contain the
/// placeholder `{quote}`, which is later replaced by the offending text as the user wrote it.
pub(super) struct Flaw<'a> {
    pub stage: Stage,
    pub at: &'a str,
    pub cause: String,
    pub help: &'static str,
}

impl Stage {
    pub fn flaw<'a>(self, at: &'a str, cause: impl Into<String>, help: &'static str) -> Flaw<'a> {
        Flaw { stage: self, at, cause: cause.into(), help }
    }
}

/// The context for interpreting a pasted board: the whole input, the players' marks, and the options `--cells` and
/// `--size`.
pub(super) struct Spelling<'a> {
    pub text: &'a str,
    pub marks: [u8; 2],
    /// The marks from `--cells`. If they are given, no other text is a valid cell.
    pub names: Option<&'a CellNames>,
    pub size: Option<Grid>,
}

impl<'a> Spelling<'a> {
    /// Interprets `text` as one cell, or returns `None` if it is not a valid cell.
    pub fn cell(&self, text: &str) -> Option<Cell> {
        let text = text.trim().to_ascii_lowercase();
        if let Some(names) = self.names {
            let kind = names.kind_of(&text)?;
            return Some(kind.checked_sub(1).map_or(Cell::Empty, Cell::Player));
        }
        // Reduce an enum value such as `Cell.X` or `Cell::Empty` to its last part, and an underlined mark such as `_x_`
        // to the mark.
        let qualified = text.rsplit_once(['.', ':']).filter(|(kind, _)| {
            kind.len() > 3
                && !kind.bytes().all(|byte| self.marks.contains(&byte))
                && kind.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b':')
        });
        let word = qualified.map_or(&*text, |(_, name)| name);
        let is_underlined = word.starts_with('_') && word.ends_with('_');
        let word = if is_underlined { word.trim_matches('_') } else { word };
        match word {
            "" | "." | "-" => Some(Cell::Empty),
            word if EMPTY_WORDS.contains(&word) => Some(Cell::Empty),
            word => self.player(word).map(Cell::Player).or(number(word).map(Cell::Number)),
        }
    }

    /// Returns the player whose default mark (x or o) is `word`, in either letter case.
    fn player(&self, word: &str) -> Option<usize> {
        self.marks.iter().position(|&mark| word.as_bytes().eq_ignore_ascii_case(&[mark]))
    }

    /// Interprets `word` as the name of the player to move. A number is never accepted, because it could be a count of
    /// something. This applies even if `--cells` makes that number a player's mark.
    pub fn mover(&self, word: &str) -> Option<usize> {
        match self.cell(word) {
            Some(Cell::Player(player)) if !word.contains(char::is_numeric) => Some(player),
            Some(_) => None,
            None => self.player(word),
        }
    }

    /// Checks whether `word` is a single cell of several characters, such as `None` or `-1`.
    pub fn is_long_cell(&self, word: &str) -> bool {
        let is_plain = word.contains(char::is_alphanumeric) && !word.contains('_');
        word.len() > 1 && self.cell(word).is_some() && (is_plain || self.names.is_some())
    }

    /// Checks whether every character of `word` is a valid cell by itself.
    pub fn are_cells(&self, word: &str) -> bool {
        characters(word).all(|mark| self.cell(mark).is_some())
    }

    /// Checks whether `text` is a visible mark for an empty cell, such as `.`, as opposed to a blank.
    pub fn marks_empty(&self, text: &str) -> bool {
        !text.trim().is_empty() && self.cell(text) == Some(Cell::Empty)
    }

    /// Converts `rows` to a board size and each player's stones. If there is only one row, it may list all the cells of
    /// the board.
    ///
    /// `first` is the board's first line of text. An error about the board as a whole points at that line.
    pub fn board(
        &self,
        rows: &Rows<'a>,
        first: &'a str,
    ) -> Result<(Grid, [Bits<u128>; 2]), Flaw<'a>> {
        let mut cells = Vec::new();
        for (row, texts) in rows {
            let cause = match self.names {
                Some(_) => "this row has something that --cells does not name",
                None => "this row has something that is not a cell",
            };
            for text in texts {
                // If the whole board is on one line, `_x_` is more likely a row of three cells than an underlined `x`.
                let is_row = rows.len() == 1 && text.trim().len() > 1 && text.contains('_');
                cells.push(
                    self.cell(text)
                        .filter(|_| !is_row)
                        .ok_or_else(|| Stage::Cells.flaw(row, cause, HOW))?,
                );
            }
        }
        let width = rows.first().map_or(0, |(_, texts)| texts.len());
        if let Some((row, texts)) = rows.iter().find(|(_, texts)| texts.len() != width) {
            let has = counted(texts.len(), "cell");
            let cause = format!("this row has {has}, and the first has {width}");
            return Err(Stage::Widths.flaw(row, cause, HOW));
        }
        if width == 0 {
            return Err(Stage::Cells.flaw(first, "this drawing has no cells", HOW));
        }
        if !interpret_numbers(&mut cells) {
            let help = "name the marks for empty, x and o, as in --cells 0,1,2 or --cells 0,x,o";
            return Err(Stage::Numbers.flaw(first, "numbers do not tell x from o", help));
        }
        let grid = self.grid(rows.len(), width).map_err(|(cause, help)| {
            let rows = if rows.len() == 1 { "one line".into() } else { counted(rows.len(), "row") };
            let shape = format!("this board has {rows} of {}", counted(width, "cell"));
            Stage::Shape.flaw(first, format!("{shape}, {cause}"), help)
        })?;
        let stones = |player: usize| {
            (0..)
                .zip(&cells)
                .filter(|cell| *cell.1 == Cell::Player(player))
                .map(|cell| cell.0)
                .collect()
        };
        Ok((grid, [0, 1].map(stones)))
    }

    /// Returns the size of a board that was written as `rows` rows of `width` cells. On failure, returns the cause of
    /// the error and a suggested fix.
    fn grid(&self, rows: usize, width: usize) -> Result<Grid, (String, &'static str)> {
        let side = (rows * width).isqrt().min(11) as u8;
        let grid = self.size.unwrap_or(Grid { rows: side, cols: side });
        let is_flat = rows == 1 && (self.size.is_some() || width >= LEAST_FLAT);
        let fits =
            (is_flat || rows == usize::from(grid.rows)) && rows * width == usize::from(grid.size());
        let resize = "give --size ROWSxCOLS if that is right, or put a line `?` before each board";
        match self.size {
            _ if fits => Ok(grid),
            Some(size) => Err((
                format!("but --size is {}x{}", size.rows, size.cols),
                "correct --size, or look for a missing or extra cell or separator",
            )),
            None if rows * width > 128 => {
                Err(("and the limit is 128 cells".into(), "give a smaller board"))
            }
            None if rows == 1 => Err((
                "which cannot form a square of 3x3 or more".into(),
                "look for a lost cell, or give --size ROWSxCOLS",
            )),
            None => Err(("which is not square".into(), resize)),
        }
    }
}

/// Parses `word` as a number. Rejects words such as `-00` and `000`, which are really rows of cells. In such a row, `0`
/// stands for the letter o and `-` for an empty cell.
fn number(word: &str) -> Option<i64> {
    let number = word.parse().ok()?;
    (number != 0 || word == "0" || word == "00").then_some(number)
}

/// Splits ASCII `text` into one-character slices.
pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> {
    (0..text.len()).map(|at| &text[at..=at])
}

/// Replaces each number in `cells` with an empty cell or a stone. Returns `false` if the numbers fit neither of these
/// conventions:
///
/// - Every empty cell shows its own index, counting from 0 or from 1, as in the row `x|2|o`.
/// - The digit `0` stands for the letter o, as in the row `x|0|.`. The board must then have an x and no letter o. It
///   must also have an empty cell that is not a number, such as `.`.
fn interpret_numbers(cells: &mut [Cell]) -> bool {
    let all_numbers_are = |wanted: &dyn Fn(i64) -> i64| {
        (0..)
            .zip(&*cells)
            .all(|(index, cell)| !matches!(cell, Cell::Number(n) if *n != wanted(index)))
    };
    let [has_empty, has_x, has_o] =
        [Cell::Empty, Cell::Player(0), Cell::Player(1)].map(|cell| cells.contains(&cell));
    let meaning = if has_empty {
        (has_x && !has_o && all_numbers_are(&|_| 0)).then_some(Cell::Player(1))
    } else {
        [0, 1].iter().any(|base| all_numbers_are(&|index| index + base)).then_some(Cell::Empty)
    };
    let mut numbers = cells.iter_mut().filter(|cell| matches!(cell, Cell::Number(_)));
    numbers.all(|cell| meaning.map(|meaning| *cell = meaning).is_some())
}
