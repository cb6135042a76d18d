//! Text formats and drawings for rectangular boards. In every function, `stones[player]` is the set of cells that
//! `player` occupies.

use std::fmt::Write;

use bitboard::{Bits, Grid, Word};
use game_shell::picture::{Picture, Shape};
use game_shell::place::pairs_word;
use game_shell::text::{FAINT, paint, paint_player};

/// The number of board columns that fit in a terminal 80 characters wide. A wider board is drawn in several pieces, one
/// below the other.
const BAND: u8 = 15;

fn owner<W: Word>(stones: [Bits<W>; 2], cell: u8) -> Option<usize> {
    stones.iter().position(|side| side.has(cell))
}

/// Formats `cell` as `(row,col)`, counting from 0.
pub fn cell_name(grid: Grid, cell: u8) -> String {
    let (row, col) = grid.place(cell);
    format!("({row},{col})")
}

/// Returns the cell at `(row, col)`, or an error message if that cell is off the board or taken.
pub fn find_empty<W: Word>(
    grid: Grid,
    stones: [Bits<W>; 2],
    (row, col): (u64, u64),
) -> Result<u8, String> {
    if row >= grid.rows.into() || col >= grid.cols.into() {
        let last = cell_name(grid, grid.size() - 1);
        return Err(format!("({row},{col}) is off the board, which runs from (0,0) to {last}"));
    }
    let cell = grid.cell(row as u8, col as u8);
    if grid.empty(stones).has(cell) { Ok(cell) } else { Err(format!("({row},{col}) is taken")) }
}

/// Appends the board to `out` in the judge's format, with one line per row. A stone is written as `marks[player]`, and
/// an empty cell as `.`.
pub fn write<W: Word>(grid: Grid, stones: [Bits<W>; 2], marks: [u8; 2], out: &mut String) {
    for cell in 0..grid.size() {
        out.push(owner(stones, cell).map_or('.', |player| marks[player].into()));
        if grid.place(cell).1 + 1 == grid.cols {
            out.push('\n');
        }
    }
}

/// Formats the board on one line, with `/` between rows: `x../.o./...`.
pub fn on_one_line<W: Word>(grid: Grid, stones: [Bits<W>; 2], marks: [u8; 2]) -> String {
    let mut rows = String::new();
    write(grid, stones, marks, &mut rows);
    rows.trim_end().replace('\n', "/")
}

/// Formats the stones as a string without spaces. This string identifies the position in a journal (the saved log of a
/// long search).
///
/// For example, `0-1,2-2:1-1` means that player 0 has (0,1) and (2,2), and player 1 has (1,1).
pub fn stones_word<W: Word>(grid: Grid, stones: [Bits<W>; 2]) -> String {
    stones.map(|side| pairs_word(side.iter().map(|cell| cell_name(grid, cell)))).join(":")
}

/// Parses a word that [`stones_word`] wrote.
pub fn read_stones<W: Word>(grid: Grid, word: &str) -> Option<[Bits<W>; 2]> {
    let (first, second) = word.split_once(':')?;
    let mut stones = [Bits::NONE; 2];
    for (player, cells) in [first, second].into_iter().enumerate() {
        for cell in cells.split_terminator(',') {
            let (row, col) = cell.split_once('-')?;
            stones[player] |=
                Bits::one(find_empty(grid, stones, (row.parse().ok()?, col.parse().ok()?)).ok()?);
        }
    }
    Some(stones)
}

/// Returns a sequence of moves that alternates between the cells in `first` and the cells in `second`, starting with
/// `first`.
pub fn in_turn<W: Word>([first, second]: [Bits<W>; 2]) -> Vec<u8> {
    let mut replies = second.iter();
    first.iter().flat_map(|cell| [Some(cell), replies.next()]).flatten().collect()
}

/// Draws the board for a terminal, with row and column numbers. `labels` gives text to show in some of the empty cells.
pub fn draw<W: Word>(
    grid: Grid,
    stones: [Bits<W>; 2],
    names: [&str; 2],
    labels: &[(u8, String)],
) -> String {
    let width = if labels.is_empty() { 2 + usize::from(grid.cols > 100) } else { 4 };
    let show = |cell: u8| match (owner(stones, cell), labels.iter().find(|label| label.0 == cell)) {
        (Some(player), _) => paint_player(player, format!("{:>width$} ", names[player])),
        (None, Some((_, label))) => label.clone(),
        (None, None) => format!("{:>width$} ", "."),
    };
    let mut text = String::new();
    for first in (0..grid.cols).step_by(BAND.into()) {
        let band = first..grid.cols.min(first + BAND);
        let numbers: String = band.clone().map(|col| format!("{col:>width$} ")).collect();
        let rule = "─".repeat(numbers.len());
        let _ = writeln!(text, "{}", paint(FAINT, format!("    {}", numbers.trim_end())));
        let _ = writeln!(text, "{}", paint(FAINT, format!("   ┌{rule}┐")));
        for row in 0..grid.rows {
            let cells: String = band.clone().map(|col| show(grid.cell(row, col))).collect();
            let edges = (paint(FAINT, format!("{row:>2} │")), paint(FAINT, "│"));
            let _ = writeln!(text, "{}{cells}{}", edges.0, edges.1);
        }
        let _ = writeln!(text, "{}", paint(FAINT, format!("   └{rule}┘")));
    }
    text
}

/// Returns a picture of the board with one square per cell, for graphical output.
pub fn picture<W: Word>(grid: Grid, stones: [Bits<W>; 2]) -> Picture {
    let square = |cell: u8| {
        let (row, col) = grid.place(cell);
        Shape::Square((col.into(), row.into()), owner(stones, cell))
    };
    Picture::new((grid.cols.into(), grid.rows.into()), (0..grid.size()).map(square))
}
