//! Flood fill and other neighbourhood operations on a bitboard.
//!
//! A *region* is a group of one player's stones that are connected horizontally or vertically.

use bitboard::{Bits, Grid};
use search::Score;

#[derive(Clone, Copy)]
pub struct Regions {
    side: u32,
    cells: Bits,
    /// All cells outside the first column. This mask and `not_last_column` stop a sideways shift from wrapping into the
    /// neighbouring row.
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

    /// Returns each diagonal neighbour of `cell` that fits this pattern, in any rotation:
    ///
    /// ```text
    /// s r      c is `cell`, both cells marked s are in `stones`,
    /// c s      and r is returned
    /// ```
    ///
    /// Suppose that `stones` belong to one player, and the opponent has just played `cell`. Then the empty cells in the
    /// result are the [crossings](Self::crossings) at which that move threatens to cut the player's stones apart.
    #[inline]
    pub fn crossings_at(&self, cell: Bits, stones: Bits) -> Bits {
        self.up_and_down(self.sideways(cell) & stones)
            & self.sideways(self.up_and_down(cell) & stones)
    }

    /// Returns the cells that are diagonally adjacent to any of `cells`.
    #[inline]
    pub fn diagonal_neighbours(&self, cells: Bits) -> Bits {
        self.sideways(self.up_and_down(cells))
    }

    /// Returns the *crossings*: empty cells that decide whether two diagonally adjacent stones are joined or cut.
    ///
    /// A crossing is the last empty cell of a 2×2 square. One player has two diagonally opposite cells of the square,
    /// and the other player has the third cell:
    ///
    /// ```text
    /// 0 .      player 0 joins the two 0s by taking the empty cell,
    /// 1 0      and player 1 cuts them by taking it
    /// ```
    #[inline]
    pub fn crossings(&self, [one, other]: [Bits; 2]) -> Bits {
        let right = 1;
        let down = self.side;
        let across = self.side + 1;
        // A 2×2 square is represented by the bit of its top-left cell. Its falling diagonal runs from top left to
        // bottom right, and its rising diagonal runs from bottom left to top right. Each closure finds the squares in
        // which `two` has both cells of that diagonal, and `third` has one of the other cells.
        let falling =
            |two: Bits, third: Bits| two & two >> across & (third >> right | third >> down);
        let rising =
            |two: Bits, third: Bits| two >> right & two >> down & (third | third >> across);
        let falling = (falling(one, other) | falling(other, one)) & self.not_last_column;
        let rising = (rising(one, other) | rising(other, one)) & self.not_last_column;
        (falling << right | falling << down | rising | rising << across) - one - other
    }

    /// Returns `cells` together with their horizontal and vertical neighbours.
    #[inline]
    pub fn widened(&self, cells: Bits) -> Bits {
        cells | self.sideways(cells) | self.up_and_down(cells)
    }

    /// Splits `stones` into connected regions.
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

    /// Gives each `empty` cell to the player whose stones can reach it in fewer steps, and returns the updated `sides`
    /// (each player's stones). A cell that is equally far from both players goes to neither.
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
