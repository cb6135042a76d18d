//! One player's view of a case: the stones already placed, contracted to a graph on the empty cells.
//!
//! The empty cells are numbered from 0 in row-major order, and a set of them is a *subset*, as
//! opposed to a bitboard of the whole board.

use bitboard::Bits;

use crate::regions::Regions;

pub struct Graph {
    /// For each empty cell, the board cells that come with it: itself and the regions that it touches.
    pub joined_cells: Vec<Bits>,
    /// For each empty cell, the subset that it would be connected to, side by side or through a region.
    pub links: Vec<Bits>,
    /// The size of the largest region now.
    pub largest: u32,
    /// The subset that can be part of a larger region. The other cells are worth nothing to this player.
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
            // All that one cell could be joined to, if this player got every cell.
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

    /// The cells that join all that `cell` joins, itself among them.
    ///
    /// Holding such a cell in place of `cell` never makes the largest region smaller. The region
    /// that `cell` was in keeps its stones and its links, and one cell stands in for another. If `cell`
    /// is not useful, that region was no larger than one that is already there.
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

/// The subset of those empty `cells` that are in the bitboard `board`.
#[inline]
fn subset(cells: &[u8], board: Bits) -> Bits {
    Bits(cells.iter().rev().fold(0, |set, &cell| set << 1 | u64::from(board.has(cell))))
}
