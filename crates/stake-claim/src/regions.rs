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
        let (side, cells) = (u32::from(grid.cols), grid.cells());
        let first: Bits = (0..grid.rows).map(|row| grid.cell(row, 0)).collect();
        Self {
            side,
            cells,
            not_first_column: cells - first,
            not_last_column: cells - (first << (side - 1)),
        }
    }

    /// `cells` and their neighbours.
    #[inline]
    pub fn widened(&self, cells: Bits) -> Bits {
        let sideways = (cells << 1 & self.not_first_column) | (cells >> 1 & self.not_last_column);
        cells | sideways | cells >> self.side | (cells << self.side & self.cells)
    }

    #[inline]
    pub fn of(&self, mut stones: Bits) -> impl Iterator<Item = Bits> {
        std::iter::from_fn(move || {
            let mut region = stones.any().then(|| stones.lowest())?;
            loop {
                let grown = self.widened(self.widened(region) & stones) & stones;
                if std::mem::replace(&mut region, grown) == grown {
                    stones -= region;
                    return Some(region);
                }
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
