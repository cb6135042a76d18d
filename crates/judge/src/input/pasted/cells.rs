//! What one cell may say, and whether rows of cells make a board.

use bitboard::{Bits, Grid};
use game_shell::text::counted;

use super::labels::Labels;
use crate::input::CellNames;

pub(super) const HOW: &str =
    "write each cell as x, o, or `.`, `_` or `-` if it is empty; or name your marks with --cells";
/// What programs call an empty cell.
const EMPTY_WORDS: [&str; 7] = ["none", "null", "nil", "nullptr", "undefined", "empty", "blank"];
/// Fewer cells in one row are more likely a board that has lost its other rows.
const LEAST_FLAT: usize = 9;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Empty,
    Player(usize),
    /// What a number means depends on the rest of the board.
    Number(i64),
}

/// The text of each row, and of each of its cells.
pub(super) type Rows<'a> = Vec<(&'a str, Vec<&'a str>)>;

/// One way in which a text could be meant.
pub(super) struct Reading<'a> {
    /// There is at least one row.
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

    /// Refuses a square reading if the text could as well be meant as a board that is not square.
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

    /// Is only one axis labelled, and with numbers that this board could also have in its cells?
    fn labels_may_be_cells(&self, spelling: &Spelling<'_>) -> bool {
        let is_index = |text: &str| matches!(spelling.cell(text), Some(Cell::Number(1..)));
        let has_numeric_cells = spelling.names.is_some() || self.cells().any(is_index);
        self.labels.of_columns.is_empty() != self.labels.of_rows.is_empty()
            && has_numeric_cells
            && self.labels.all().all(|label| spelling.cell(label).is_some())
    }

    /// Is the first or last column blank, although this board has a mark for its empty cells?
    fn edge_may_be_margin(&self, spelling: &Spelling<'_>) -> bool {
        let is_blank = |col: usize| self.rows.iter().all(|(_, cells)| cells[col].trim().is_empty());
        // Underscores may only underline the cells.
        let has_mark = self.cells().any(|cell| spelling.marks_empty(cell) && !cell.contains('_'));
        has_mark && (is_blank(0) || is_blank(self.rows.len() - 1))
    }
}

/// The check that a reading fails. The later it is, the nearer the reading came.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Cells,
    Widths,
    Numbers,
    Shape,
    /// It gives a board, but may as well be meant in another way.
    Doubt,
}

/// Why a reading does not stand. `{quote}` in the cause stands for the text at fault, as the user wrote it.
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

/// The input, and what the options say about its board.
pub(super) struct Spelling<'a> {
    pub text: &'a str,
    pub marks: [u8; 2],
    /// If these are given, nothing else is a cell.
    pub names: Option<&'a CellNames>,
    pub size: Option<Grid>,
}

impl<'a> Spelling<'a> {
    pub fn cell(&self, text: &str) -> Option<Cell> {
        let text = text.trim().to_ascii_lowercase();
        if let Some(names) = self.names {
            let kind = names.kind_of(&text)?;
            return Some(kind.checked_sub(1).map_or(Cell::Empty, Cell::Player));
        }
        // `Cell.X` and `Cell::Empty` are their last parts, and underscores may underline a mark.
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

    /// The player whose usual mark is `word`.
    fn player(&self, word: &str) -> Option<usize> {
        self.marks.iter().position(|&mark| word.as_bytes().eq_ignore_ascii_case(&[mark]))
    }

    /// The player whom `word` names. A digit names nobody, since it may be a count.
    pub fn mover(&self, word: &str) -> Option<usize> {
        match self.cell(word) {
            Some(Cell::Player(player)) if !word.contains(char::is_numeric) => Some(player),
            Some(_) => None,
            None => self.player(word),
        }
    }

    /// Is this one cell that takes several characters, such as `None` or `-1`?
    pub fn is_long_cell(&self, word: &str) -> bool {
        let is_plain = word.contains(char::is_alphanumeric) && !word.contains('_');
        word.len() > 1 && self.cell(word).is_some() && (is_plain || self.names.is_some())
    }

    /// Is each character of `word` a cell?
    pub fn are_cells(&self, word: &str) -> bool {
        characters(word).all(|mark| self.cell(mark).is_some())
    }

    /// Is this an empty cell that can be seen, as `.` is and a blank is not?
    pub fn marks_empty(&self, text: &str) -> bool {
        !text.trim().is_empty() && self.cell(text) == Some(Cell::Empty)
    }

    /// The board that `rows` make. One row may hold all its cells. Faults of the whole board are shown at `first`.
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
                // Where all is on one line, `_x_` is more likely a row.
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
        if !settle_numbers(&mut cells) {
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

    /// The size of a board that is written as so many `rows` of this `width`; or what is wrong, and the fix.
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
                "correct --size, or look for a cell or a separator too many or too few",
            )),
            None if rows * width > 128 => {
                Err(("and the limit is 128 cells".into(), "give a smaller board"))
            }
            None if rows == 1 => Err((
                "which make no square of 3x3 or more".into(),
                "look for a lost cell, or give --size ROWSxCOLS",
            )),
            None => Err(("which is not square".into(), resize)),
        }
    }
}

/// The number that `word` is. Where `0` stands for o and `-` for an empty cell, `-00` and `000` are rows and no numbers.
fn number(word: &str) -> Option<i64> {
    let number = word.parse().ok()?;
    (number != 0 || word == "0" || word == "00").then_some(number)
}

/// Each character of ASCII `text`.
pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> {
    (0..text.len()).map(|at| &text[at..=at])
}

/// Gives the numbers among `cells` their meaning, and returns false if they have none.
///
/// They are empty cells if every empty cell shows its own index, counted from 0 or from 1. Zeros are the second
/// player's stones if the board has the first player's, none of the second's, and another mark for an empty cell.
fn settle_numbers(cells: &mut [Cell]) -> bool {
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
