//! Boards of rows and columns as people and judges write them. `stones` are player 0's and player 1's.

use std::fmt::Write;

use bitboard::{Bits, Grid, Word};
use game_shell::picture::{Picture, Shape};
use game_shell::place::pairs_word;
use game_shell::text::{FAINT, paint, paint_player};

/// Columns that fit in 80 characters. A wider board is drawn in bands.
const BAND: u8 = 15;

fn owner<W: Word>(stones: [Bits<W>; 2], cell: u8) -> Option<usize> {
    stones.iter().position(|side| side.has(cell))
}

/// `(row,col)`.
pub fn cell_name(grid: Grid, cell: u8) -> String {
    let (row, col) = grid.place(cell);
    format!("({row},{col})")
}

/// The cell at `(row, col)` if it is empty, or why it cannot be played.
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

/// Writes the rows as a judge does, with `marks` for the two players' stones.
pub fn write<W: Word>(grid: Grid, stones: [Bits<W>; 2], marks: [u8; 2], out: &mut String) {
    for cell in 0..grid.size() {
        out.push(owner(stones, cell).map_or('.', |player| marks[player].into()));
        if grid.place(cell).1 + 1 == grid.cols {
            out.push('\n');
        }
    }
}

/// The rows with `/` between them: `x../.o./...`.
pub fn on_one_line<W: Word>(grid: Grid, stones: [Bits<W>; 2], marks: [u8; 2]) -> String {
    let mut rows = String::new();
    write(grid, stones, marks, &mut rows);
    rows.trim_end().replace('\n', "/")
}

/// The stones as a journal has them: `0-1,2-2:1-1`.
pub fn stones_word<W: Word>(grid: Grid, stones: [Bits<W>; 2]) -> String {
    stones.map(|side| pairs_word(side.iter().map(|cell| cell_name(grid, cell)))).join(":")
}

/// The stones of such a word.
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

/// The moves that add the `first` player's stones and the `second`'s, in turn.
pub fn in_turn<W: Word>([first, second]: [Bits<W>; 2]) -> Vec<u8> {
    let mut replies = second.iter();
    first.iter().flat_map(|cell| [Some(cell), replies.next()]).flatten().collect()
}

/// The board with its row and column numbers, and `labels` on empty cells.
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

/// The board as squares.
pub fn picture<W: Word>(grid: Grid, stones: [Bits<W>; 2]) -> Picture {
    let square = |cell: u8| {
        let (row, col) = grid.place(cell);
        Shape::Square((col.into(), row.into()), owner(stones, cell))
    };
    Picture::new((grid.cols.into(), grid.rows.into()), (0..grid.size()).map(square))
}
