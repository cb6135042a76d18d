//! Connected regions, by flood fill on a bitboard.

use bitboard::{Bits, Grid};
use search::Score;

#[derive(Clone, Copy)]
pub struct Regions {
    side: u32,
    cells: Bits,
    /// Without these masks, a step sideways would wrap round to the next row.
    not_first_column: Bits,
    not_last_column: Bits,
}

impl Regions {
    pub fn new(grid: Grid) -> Self {
        let side = u32::from(grid.cols);
        let cells = grid.cells();
        let first: Bits = (0..grid.rows).map(|row| grid.cell(row, 0)).collect();
        Self {
            side,
            cells,
            not_first_column: cells - first,
            not_last_column: cells - (first << (side - 1)),
        }
    }

    #[inline]
    fn sideways(&self, cells: Bits) -> Bits {
        (cells << 1 & self.not_first_column) | (cells >> 1 & self.not_last_column)
    }

    #[inline]
    fn up_and_down(&self, cells: Bits) -> Bits {
        cells >> self.side | (cells << self.side & self.cells)
    }

    /// The cells at a corner of `cell` for which both cells between hold `stones`.
    #[inline]
    pub fn beyond_corners(&self, cell: Bits, stones: Bits) -> Bits {
        self.up_and_down(self.sideways(cell) & stones)
            & self.sideways(self.up_and_down(cell) & stones)
    }

    /// `cells`' neighbours at a corner.
    #[inline]
    pub fn corners(&self, cells: Bits) -> Bits {
        self.sideways(self.up_and_down(cells))
    }

    /// The last cell of each square of four in which one side has a diagonal, and the other a third cell. Whoever
    /// takes it joins that diagonal, or cuts it.
    #[inline]
    pub fn crossings(&self, [one, other]: [Bits; 2]) -> Bits {
        let right = 1;
        let down = self.side;
        let across = self.side + 1;
        // Each square is named by its top left cell.
        let falling =
            |two: Bits, third: Bits| two & two >> across & (third >> right | third >> down);
        let rising =
            |two: Bits, third: Bits| two >> right & two >> down & (third | third >> across);
        let falling = (falling(one, other) | falling(other, one)) & self.not_last_column;
        let rising = (rising(one, other) | rising(other, one)) & self.not_last_column;
        (falling << right | falling << down | rising | rising << across) - one - other
    }

    /// `cells` and their neighbours.
    #[inline]
    pub fn widened(&self, cells: Bits) -> Bits {
        cells | self.sideways(cells) | self.up_and_down(cells)
    }

    /// The connected regions of `stones`.
    #[inline]
    pub fn of(&self, mut stones: Bits) -> impl Iterator<Item = Bits> {
        std::iter::from_fn(move || {
            let mut region = stones.any().then(|| stones.lowest())?;
            loop {
                let grown = self.widened(self.widened(region) & stones) & stones;
                if grown == region {
                    stones -= region;
                    return Some(region);
                }
                region = grown;
            }
        })
    }

    /// Each side's stones, with the `empty` cells that it can reach in fewer steps than the other.
    pub fn nearest(&self, mut sides: [Bits; 2], mut empty: Bits) -> [Bits; 2] {
        loop {
            let [first, second] = sides.map(|side| self.widened(side) & empty);
            if !(first | second).any() {
                return sides;
            }
            sides = [sides[0] | (first - second), sides[1] | (second - first)];
            empty -= first | second;
        }
    }

    pub fn largest(&self, stones: Bits) -> Score {
        self.of(stones).map(Bits::count).max().unwrap_or(0) as Score
    }
}
