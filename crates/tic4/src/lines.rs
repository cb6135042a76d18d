//! The winning lines of a board.

use game_cli::{Bits, Grid};
use smallvec::SmallVec;

/// Some lines, in the order of [`all`].
pub type Lines = SmallVec<[Bits; 64]>;

/// Every run of `length` cells. Runs along the same row, column or diagonal are neighbours in the list.
pub fn all(grid: Grid, length: u8) -> Vec<Bits> {
    let (rows, cols) = (i32::from(grid.rows), i32::from(grid.cols));
    let is_inside = |(row, col): (i32, i32)| (0..rows).contains(&row) && (0..cols).contains(&col);
    let mut lines = Vec::new();
    // A single cell is the same line in every direction.
    for (down, right) in
        [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().take(if length > 1 { 4 } else { 1 })
    {
        let places = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
        for (row, col) in places.filter(|&(row, col)| !is_inside((row - down, col - right))) {
            let track: Vec<u8> = (0..)
                .map(|step| (row + step * down, col + step * right))
                .take_while(|&place| is_inside(place))
                .map(|(row, col)| grid.cell(row as u8, col as u8))
                .collect();
            lines.extend(
                track.windows(length.into()).map(|run| run.iter().copied().collect::<Bits>()),
            );
        }
    }
    lines
}

/// The lines within `open` that matter. A line's *gap* is its `empty` cells.
///
/// A line whose gap holds a neighbour's whole gap is left out: the neighbour is always complete first.
#[inline]
pub fn live(all: &[Bits], open: Bits, empty: Bits, live: &mut Lines) {
    for batch in all.chunks(64) {
        // Marking them first avoids a branch for each line, which could not be predicted.
        let is_open =
            batch.iter().rev().fold(0, |marks, &line| marks << 1 | u64::from(open.covers(line)));
        for index in Bits(is_open).iter() {
            let line = batch[usize::from(index)];
            if live.last().is_some_and(|&last| line.covers(last & empty)) {
                continue;
            }
            while live.last().is_some_and(|last| last.covers(line & empty)) {
                live.pop();
            }
            live.push(line);
        }
    }
}

/// For each empty cell of some lines, the cells that lie on every line through it.
///
/// Such a cell *dominates* it: it helps or blocks all that the first one does.
pub struct Companions([Bits; 64]);

impl Companions {
    #[inline]
    pub fn new<'a>(lines: impl IntoIterator<Item = &'a Bits>, empty: Bits) -> Self {
        let mut companions = [empty; 64];
        for &line in lines {
            (line & empty).iter().for_each(|cell| companions[usize::from(cell)] &= line);
        }
        Self(companions)
    }

    #[inline]
    pub fn of(&self, cell: u8) -> Bits {
        self.0[usize::from(cell)] - Bits::one(cell)
    }
}
