//! Finds a player's *live* lines: the winning lines that contain no enemy stone, and so can still be completed. Also
//! finds the cells that the search need not try, because another cell is at least as good a move.
//!
//! A line's *gap* is its empty cells: those that the player still needs.

use bitboard::{Bits, Word};
use smallvec::SmallVec;

/// A list of winning lines, in the same order as `Rules::lines`. In that order, overlapping lines of one row, column or
/// diagonal are next to each other in the list.
pub type Lines<W> = SmallVec<[Bits<W>; 64]>;

/// Appends to `live` each line of `all` that lies entirely within the cells of `open`, unless the line is redundant.
/// `open` is normally the union of one player's stones and the `empty` cells. The appended lines are then those that
/// this player can still complete.
///
/// Suppose that lines A and B are adjacent in the list, and that A's gap (its empty cells) contains all of B's gap.
/// Then A is redundant, because B is always completed before A, or on the same move. For example, suppose that a win
/// needs four stones, and that a row reads `a x x x b c`, where `a`, `b` and `c` are empty. The line `x x b c` is
/// redundant, because the line `x x x b` needs only `b`.
///
/// If a gap has two or more cells, at most one line in the result has that gap. The detection of forks (double threats)
/// in `Prospects::of` relies on this.
///
/// Proof: two lines that share two cells are on the same row, column or diagonal. If their gaps are equal, every line
/// between them in the list has that same gap. So comparing each line with its neighbour in the list removes all but
/// one of these lines.
#[inline]
pub fn within<W: Word>(all: &[Bits<W>], open: Bits<W>, empty: Bits<W>, live: &mut Lines<W>) {
    for batch in all.chunks(64) {
        // First build a bit mask of the lines in `batch` that lie within `open`. Making that test for each line inside
        // the loop below would be a branch that the CPU cannot predict.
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

/// The *companions* of each empty cell. Cell `b` is a companion of cell `a` if every line through `a` also goes through
/// `b`.
///
/// Here, "every line" means both players' live lines. If `b` is a companion of `a`, then `b` *dominates* `a`:
/// playing `b` is at least as good as playing `a`, so `a` need not be searched.
///
/// Proof: compare the position after playing `a` with the position after playing `b`. In the first, `b` is still empty,
/// and in the second, `a` is still empty. Treat those two empty cells as the same cell. There are three kinds of line:
///
/// - A line through neither cell is the same in both positions.
/// - A line through both cells is also the same in both positions, because one of the two cells is taken either way.
/// - A line through only `b` makes `b` the better move. If the line belongs to the player who moves, playing `b` brings
///   it closer to completion. If it belongs to the opponent, playing `b` blocks it.
///
/// No line goes through only `a`, so no line makes `a` the better move.
pub struct Companions<W: Word>(W::ForEachBit<Bits<W>>);

impl<W: Word> Companions<W> {
    #[inline]
    pub fn new<'a>(lines: impl IntoIterator<Item = &'a Bits<W>>, empty: Bits<W>) -> Self {
        let mut companions = W::for_each_bit(empty);
        for &line in lines {
            for cell in (line & empty).iter() {
                companions[usize::from(cell)] &= line;
            }
        }
        Self(companions)
    }

    /// Returns `cells` with the dominated cells removed. A cell is dominated by each of its companions (see
    /// [`Companions`]). If two cells dominate each other, the one with the higher index stays.
    ///
    /// Cells are removed one at a time, and a cell is removed only if one of its companions is still in the set.
    /// Domination is transitive, so every removed cell is dominated by a cell in the result.
    #[inline]
    pub fn undominated(&self, cells: Bits<W>) -> Bits<W> {
        cells.iter().fold(cells, |kept, cell| {
            if (self.of(cell) & kept).any() { kept - Bits::one(cell) } else { kept }
        })
    }

    /// Returns the other cells that are on every line through `cell`.
    #[inline]
    pub fn of(&self, cell: u8) -> Bits<W> {
        self.0[usize::from(cell)] - Bits::one(cell)
    }
}
