//! Finds the *live* lines of a player, which contain no enemy stone and so can still be completed. Also finds the
//! cells that are not worth trying, because another cell is at least as good.
//!
//! A line's *gap* is its empty cells: those that the player still needs.

use bitboard::{Bits, Word};
use smallvec::SmallVec;

/// A list of lines in the order of `Rules::lines`, so overlapping lines of one row, column or diagonal are
/// adjacent.
pub type Lines<W> = SmallVec<[Bits<W>; 64]>;

/// Appends to `live` the lines of `all` that are inside `open`, which is normally a player's stones and the `empty`
/// cells. Redundant lines are left out.
///
/// A line is redundant if its gap contains the whole gap of an adjacent line in the list, because that other line
/// is always completed first or on the same move. For example, take four in a row on `a x x x b c`, where `a`, `b`
/// and `c` are empty. The line `x x b c` is redundant, because `x x x b` needs only `b`.
///
/// No two of the resulting lines have the same gap of two or more cells, which fork detection relies on. Proof: two
/// lines that share two cells are on the same row, column or diagonal. If their gaps are equal, every line between
/// them in the list has that gap too. So comparing adjacent lines removes all of them but one.
#[inline]
pub fn within<W: Word>(all: &[Bits<W>], open: Bits<W>, empty: Bits<W>, live: &mut Lines<W>) {
    for batch in all.chunks(64) {
        // Build a mask of the open lines first. Testing each line inside the loop would be an unpredictable branch.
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

/// For each empty cell, its *companions*: the cells that are on every line through that cell.
///
/// Suppose that `b` is a companion of `a`, counting the live lines of both players. Then `b` *dominates* `a`:
/// playing `b` is at least as good as playing `a`, so `a` need not be searched.
///
/// Proof: compare the position after `a` with the position after `b`. Each leaves the other cell empty, so treat
/// those two empty cells as the same cell. There are three kinds of line:
///
/// - A line through neither cell is the same in both positions.
/// - A line through both cells is also the same: one of the two cells is taken either way.
/// - A line through only `b` favours `b`. After `b`, the mover's line has a smaller gap, and the opponent's is
///   blocked.
///
/// No line goes through only `a`, so nothing favours `a`.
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

    /// Returns `cells` without those that a remaining cell dominates. If two cells dominate each other, the higher
    /// one stays.
    ///
    /// Cells are removed one at a time, and only in favour of a cell that is still in the set. Domination is
    /// transitive, so every removed cell is dominated by a cell in the result.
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
