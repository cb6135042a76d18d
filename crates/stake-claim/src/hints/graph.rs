//! The board from one player's point of view, reduced to a graph whose vertices are the empty cells.
//!
//! Two empty cells are linked if they are adjacent, or if both touch the same region of that player's stones.
//!
//! The empty cells are numbered from 0 in row-major order. A *subset* is a bit set of those numbers, as opposed to
//! a bitboard of the whole board.

use bitboard::Bits;

use crate::regions::Regions;

pub struct Graph {
    /// `joined_cells[i]` is the region that the player would form by taking empty cell `i`. It contains that cell and
    /// all of the player's regions next to it. It is a bitboard of the whole board.
    pub joined_cells: Vec<Bits>,
    /// For each empty cell, the subset of cells that are linked to it, including the cell itself.
    pub links: Vec<Bits>,
    /// The size of the player's largest region before any empty cell is taken.
    pub largest: u32,
    /// The subset of cells that could become part of a region larger than `largest`. No other cell can enlarge this
    /// player's largest region.
    pub useful: Bits,
}

impl Graph {
    pub fn new(regions: &Regions, stones: Bits, cells: &[u8]) -> Self {
        let mut joined_cells: Vec<Bits> = cells.iter().map(|&cell| Bits::one(cell)).collect();
        let mut links: Vec<Bits> =
            joined_cells.iter().map(|&cell| subset(cells, regions.widened(cell))).collect();
        let mut largest = 0;
        for region in regions.of(stones) {
            largest = largest.max(region.count());
            let touching = subset(cells, regions.widened(region));
            for index in touching.iter().map(usize::from) {
                joined_cells[index] |= region;
                links[index] |= touching;
            }
        }

        let mut useful = Bits::NONE;
        let mut unseen = Bits::below(cells.len() as u32);
        while unseen.any() {
            // Find one connected component of the graph. Also find the region that this player would have after taking
            // every cell of that component.
            let before = unseen;
            let mut next = unseen.lowest();
            let mut region = Bits::NONE;
            while next.any() {
                let index = usize::from(next.first());
                unseen -= next.lowest();
                next = (next | links[index]) & unseen;
                region |= joined_cells[index];
            }
            if region.count() > largest {
                useful |= before - unseen;
            }
        }
        Self { joined_cells, links, largest, useful }
    }

    /// Returns the subset of cells that are at least as good for this player as `cell`. The result includes `cell`.
    ///
    /// A cell `other` is at least as good if owning it instead of `cell` never makes the largest region smaller:
    ///
    /// - If `cell` is in `useful`, `other` must touch all of `cell`'s regions and have all of `cell`'s links. Then any
    ///   region stays connected, and just as large, when `other` replaces `cell` in it.
    /// - If `cell` is not in `useful`, every cell is at least as good, because no region that contains `cell` can be
    ///   larger than `largest`.
    pub fn at_least_as_good_as(&self, cells: &[u8], cell: usize) -> Bits {
        if !self.useful.has(cell as u8) {
            return Bits::below(cells.len() as u32);
        }
        let stones = self.joined_cells[cell] - Bits::one(cells[cell]);
        let links = self.links[cell] - Bits::one(cell as u8);
        let covers = |other: usize| {
            self.joined_cells[other].covers(stones) & self.links[other].covers(links)
        };
        Bits((0..cells.len()).fold(0, |set, other| set | u64::from(covers(other)) << other))
    }
}

/// Converts `board` from a bitboard of the whole board to a subset of the empty cells. Bit `i` of the result is set if
/// `board` contains `cells[i]`, which is the board index of empty cell number `i`.
#[inline]
fn subset(cells: &[u8], board: Bits) -> Bits {
    Bits(cells.iter().rev().fold(0, |set, &cell| set << 1 | u64::from(board.has(cell))))
}
