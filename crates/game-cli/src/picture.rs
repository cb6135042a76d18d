//! Boards for people: as text, and as shapes for SVG.

use std::fmt::Write;

use crate::grid::owner;
use crate::style::{BEST, FAINT, paint, paint_player};
use crate::{Bits, Grid, Move};

/// Columns that fit in 80 characters. A wider board is drawn in bands.
const BAND: u8 = 15;

/// What to write on the cell of a move.
pub struct Label {
    pub(crate) mv: Move,
    pub(crate) text: String,
    pub(crate) best: bool,
}

impl Label {
    /// Right-aligned in `width`, and then a star or a blank.
    pub(crate) fn padded(&self, width: usize) -> String {
        let text = format!("{:>width$}", self.text);
        if self.best { paint(BEST, format!("{text}*")) } else { text + " " }
    }
}

/// A small picture of a board, in any unit. The origin is at the top left.
pub struct Sketch {
    /// The width and the height.
    pub size: (f32, f32),
    /// The shapes, the lowest layer first.
    pub shapes: Vec<Shape>,
}

/// One part of a [`Sketch`]. A square or a triangle is about one unit across.
pub enum Shape {
    /// A cell at this corner, with the player who holds it.
    Square((f32, f32), Option<usize>),
    /// A triangle that this player owns.
    Triangle([(f32, f32); 3], usize),
    /// A line, which is drawn or still open.
    Line([(f32, f32); 2], bool),
}

impl Grid {
    /// The board with its row and column numbers, and `labels` on empty cells.
    pub fn draw(self, stones: [Bits; 2], names: [&str; 2], labels: &[Label]) -> String {
        let width = if labels.is_empty() { 2 } else { 4 };
        let show = |cell: u8| match (owner(stones, cell), labels.iter().find(|l| l.mv == cell)) {
            (Some(player), _) => paint_player(player, format!("{:>width$} ", names[player])),
            (None, Some(label)) => label.padded(width),
            (None, None) => format!("{:>width$} ", "."),
        };
        let mut text = String::new();
        for first in (0..self.cols).step_by(BAND.into()) {
            let band = first..self.cols.min(first + BAND);
            let numbers: String = band.clone().map(|col| format!("{col:>width$} ")).collect();
            let rule = "─".repeat(numbers.len());
            let _ = writeln!(text, "{}", paint(FAINT, format!("    {}", numbers.trim_end())));
            let _ = writeln!(text, "{}", paint(FAINT, format!("   ┌{rule}┐")));
            for row in 0..self.rows {
                let cells: String = band.clone().map(|col| show(self.cell(row, col))).collect();
                let edges = (paint(FAINT, format!("{row:>2} │")), paint(FAINT, "│"));
                let _ = writeln!(text, "{}{cells}{}", edges.0, edges.1);
            }
            let _ = writeln!(text, "{}", paint(FAINT, format!("   └{rule}┘")));
        }
        text
    }

    /// The board as squares.
    pub fn sketch(self, stones: [Bits; 2]) -> Sketch {
        let square = |cell: u8| {
            let (row, col) = self.place(cell);
            Shape::Square((col.into(), row.into()), owner(stones, cell))
        };
        let shapes = self.cells().iter().map(square).collect();
        Sketch { size: (self.cols.into(), self.rows.into()), shapes }
    }
}
