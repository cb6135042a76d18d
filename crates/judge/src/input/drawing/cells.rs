//! What one cell of a drawn board may say, and the board that rows of cells make.

use std::str::FromStr;

use bitboard::{Bits, Grid};
use game_kit::text::counted;

use super::Span;

/// What programs call an empty cell.
const EMPTY_WORDS: [&str; 7] = ["none", "null", "nil", "nullptr", "undefined", "empty", "blank"];
const HOW: &str =
    "write each cell as x, o, or `.`, `_` or `-` if it is empty; or name your marks with ⟦cells⟧";
/// Fewer cells in one row are more likely a board that has lost its other rows.
const LEAST_FLAT: usize = 9;

/// A user's own marks: for an empty cell, and for each player.
#[derive(Clone)]
pub struct CellNames(pub(super) [String; 3]);

impl FromStr for CellNames {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let names: Vec<String> =
            text.split(',').map(|name| name.trim().to_ascii_lowercase()).collect();
        let is_mark = |name: &String| {
            !name.contains(|c: char| c.is_whitespace() || "?$|[](){}'\"".contains(c))
        };
        match <[String; 3]>::try_from(names) {
            Ok([empty, x, o])
                if empty == x || empty == o || x == o || x.is_empty() || o.is_empty() =>
            {
                Err("the three marks have to differ, and only the first may be blank")
            }
            Ok(names) if names.iter().all(is_mark) => Ok(Self(names)),
            Ok(_) => Err("a mark cannot hold a blank, a bracket, a quote, `|`, `?` or `$`"),
            Err(_) => Err("give the marks for empty, x and o, such as 0,1,2"),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Empty,
    Player(usize),
    /// An empty cell, if it is the cell's own index.
    Number(i64),
}

/// Each row's place, and its cells.
pub(super) type Rows = Vec<(Span, Vec<Cell>)>;

/// Where a reading fails, why, and what to do.
pub(super) struct Flaw(pub Span, pub String, pub &'static str);

impl Flaw {
    pub fn in_cells(span: Span, cause: &str) -> Self {
        Self(span, cause.into(), HOW)
    }
}

/// How the cells of this drawing are written.
pub(super) struct Spelling {
    pub marks: [u8; 2],
    /// If these are given, nothing else is a cell.
    pub names: Option<CellNames>,
}

impl Spelling {
    pub fn cell(&self, text: &[u8]) -> Option<Cell> {
        let text = str::from_utf8(text).ok()?.trim().to_ascii_lowercase();
        if let Some(CellNames(names)) = &self.names {
            return [Cell::Empty, Cell::Player(0), Cell::Player(1)]
                .into_iter()
                .zip(names)
                .find(|(_, name)| **name == text)
                .map(|(cell, _)| cell);
        }
        // `Cell.X` and `Cell::Empty` are their last parts, and underscores may underline a mark.
        let qualified = text.rsplit_once(['.', ':']).filter(|(kind, _)| {
            kind.len() > 3
                && !kind.bytes().all(|byte| self.marks.contains(&byte))
                && kind.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b':')
        });
        let text = qualified.map_or(&text[..], |(_, name)| name).replace([' ', '_'], "");
        match text.as_bytes() {
            [] | [b'.' | b'-'] => Some(Cell::Empty),
            [mark] if self.marks.contains(mark) => {
                Some(Cell::Player(usize::from(*mark == self.marks[1])))
            }
            _ if EMPTY_WORDS.contains(&&text[..]) => Some(Cell::Empty),
            _ => text.parse().ok().map(Cell::Number),
        }
    }

    /// Is this one cell that takes several characters, such as `None` or `-1`?
    pub fn is_cell_word(&self, word: &[u8]) -> bool {
        word.len() > 1
            && self.cell(word).is_some()
            && (self.names.is_some()
                || word.iter().any(u8::is_ascii_alphanumeric) && !word.contains(&b'_'))
    }

    pub fn row<'a>(
        &self,
        span: Span,
        texts: impl IntoIterator<Item = &'a [u8]>,
    ) -> Result<(Span, Vec<Cell>), Flaw> {
        let cells: Option<_> = texts.into_iter().map(|text| self.cell(text)).collect();
        let flaw = || match self.names {
            Some(_) => Flaw(
                span,
                "this row has something that ⟦cells⟧ does not name".into(),
                "give the marks for empty, x and o, in that order",
            ),
            None => Flaw::in_cells(span, "this row has something that is not a cell"),
        };
        Ok((span, cells.ok_or_else(flaw)?))
    }
}

/// The board of this `size`, or else a square one. A single row may hold all its cells.
pub(super) fn board(
    rows: &Rows,
    first: Span,
    size: Option<Grid>,
) -> Result<(Grid, [Bits; 2]), Flaw> {
    let width = rows.first().map_or(0, |(_, cells)| cells.len());
    if let Some((span, cells)) = rows.iter().find(|(_, cells)| cells.len() != width) {
        return Err(Flaw::in_cells(
            *span,
            &format!("this row has {}, and the first has {width}", counted(cells.len(), "cell")),
        ));
    }
    let cells: Vec<Cell> = rows.iter().flat_map(|(_, cells)| cells).copied().collect();
    if cells.is_empty() {
        return Err(Flaw::in_cells(first, "this drawing has no cells"));
    }
    check_numbers(&cells, first)?;

    let wanted =
        size.map_or([cells.len().isqrt(); 2], |size| [size.rows, size.cols].map(usize::from));
    let is_flat = rows.len() == 1
        && wanted[0] * wanted[1] == width
        && (size.is_some() || width >= LEAST_FLAT);
    let shape = match rows.len() {
        1 => format!("this board has {}", counted(width, "cell")),
        count => format!("this board has {count} rows of {}", counted(width, "cell")),
    };
    match size {
        None if cells.len() > 64 => Err(Flaw(
            first,
            format!("{shape}, and the limit is 64 cells"),
            "give one board, or put a line `?` before each",
        )),
        _ if is_flat || [rows.len(), width] == wanted => {
            let stones = [0, 1].map(|side| {
                (0..)
                    .zip(&cells)
                    .filter(|(_, cell)| **cell == Cell::Player(side))
                    .map(|(index, _)| index)
                    .collect()
            });
            Ok((Grid { rows: wanted[0] as u8, cols: wanted[1] as u8 }, stones))
        }
        Some(size) => Err(Flaw(
            first,
            format!("{shape}, but ⟦size⟧ is {}x{}", size.rows, size.cols),
            "give the ⟦size⟧ of one board, or put a line `?` before each",
        )),
        None if rows.len() == 1 => Err(Flaw(
            first,
            format!("{shape} in one line, which make no square of 3x3 or more"),
            "look for a lost cell, or give ⟦size⟧ ROWSxCOLS",
        )),
        None => Err(Flaw(
            first,
            format!("{shape}, which is not square"),
            "give ⟦size⟧ ROWSxCOLS if that is right, or put a line `?` before each board",
        )),
    }
}

/// Numbers are empty cells only if every empty cell shows its own index, counted from 0 or from 1.
fn check_numbers(cells: &[Cell], first: Span) -> Result<(), Flaw> {
    let numbers: Vec<(i64, i64)> = (0..)
        .zip(cells)
        .filter_map(|(index, cell)| match cell {
            Cell::Number(number) => Some((index, *number)),
            _ => None,
        })
        .collect();
    let are_indices = !cells.contains(&Cell::Empty)
        && [0, 1].iter().any(|base| numbers.iter().all(|&(index, number)| number == index + base));
    let are_zeros = numbers.iter().all(|&(_, number)| number == 0);
    let has = |player: usize| cells.contains(&Cell::Player(player));
    match numbers[..] {
        [] => Ok(()),
        _ if are_zeros && !has(1) && (has(0) || cells.contains(&Cell::Empty)) => Err(Flaw(
            first,
            "this board has the digit 0, and no letter o".into(),
            "type o for 0; or if 0 is an empty cell, give ⟦cells⟧ 0,x,o",
        )),
        _ if are_indices => Ok(()),
        _ => Err(Flaw(
            first,
            "numbers do not tell x from o".into(),
            "name the marks for empty, x and o, as in ⟦cells⟧ 0,1,2",
        )),
    }
}
