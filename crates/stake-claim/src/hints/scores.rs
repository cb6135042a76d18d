//! The final score for every way to share out the empty cells, worked out before the search.
//!
//! A player's largest region is the best *connected* subset that they hold. So each connected subset
//! is scored once, and then every subset takes the best score below it. The table is handled in rows
//! of sixteen, which is one vector.

use std::thread;

use bitboard::Bits;
use game_shell::problem::Allowance;
use search::Score;
use wide::u8x16;

use super::graph::Graph;

const MAX_CELLS: usize = 26;
const CELLS_WORTH_A_THREAD: usize = 18;
const ROW_CELLS: usize = 4;
const ROW: usize = 1 << ROW_CELLS;
/// Added to every score, since vector instructions are best at unsigned bytes.
const BIAS: u8 = 64;

type Row = [u8; ROW];

/// For each subset of the first four cells, all ones in the lanes of its supersets.
const SUPERSETS: [Row; ROW] = {
    let mut masks = [[0; ROW]; ROW];
    let mut index = 0;
    while index < ROW * ROW {
        let subset = index / ROW;
        let lane = index % ROW;
        masks[subset][lane] = if lane & subset == subset { 0xFF } else { 0 };
        index += 1;
    }
    masks
};

/// The first player's score, plus [`BIAS`], by the subset that they hold in the end.
pub struct Scores(Vec<u8>);

impl Scores {
    /// The table, unless it needs more memory than the allowance, or the build is cancelled.
    pub fn new(graphs: &[Graph; 2], allowance: Allowance<'_>) -> Option<Self> {
        let cells = graphs[0].links.len().max(ROW_CELLS);
        if cells > MAX_CELLS || 2 << cells > allowance.memory {
            return None;
        }
        let build = |player: usize| largest_regions(&graphs[player], cells, allowance);
        let (mut first, second) = thread::scope(|scope| {
            let mut helper = None;
            if allowance.threads > 1 && cells >= CELLS_WORTH_A_THREAD {
                helper = thread::Builder::new().spawn_scoped(scope, || build(1)).ok();
            }
            let first = build(0);
            let second = match helper {
                Some(helper) => helper.join().ok()?,
                None => build(1),
            };
            first.zip(second)
        })?;
        // The second player holds the complement, whose index is as far from the other end.
        for (first, second) in first.iter_mut().zip(second.iter().rev()) {
            let second = u128::from_be_bytes(*second).to_le_bytes();
            *first = (u8x16::new(*first) + u8x16::splat(BIAS) - u8x16::new(second)).to_array();
        }
        Some(Self(first.into_flattened()))
    }

    pub fn bytes(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn get(&self, subset: Bits) -> Score {
        // The mask changes nothing, but shows the compiler that the index is in range.
        Score::from(self.0[subset.0 as usize & self.0.len().saturating_sub(1)]) - Score::from(BIAS)
    }

    /// For each cell, the sum of the scores with it. The higher it is, the more the cell matters.
    pub fn influence(&self) -> Vec<u64> {
        let mut sums = vec![0; self.0.len().ilog2() as usize];
        let lanes = add_up(self.0.as_chunks().0, &mut sums[ROW_CELLS..]);
        for (cell, sum) in sums[..ROW_CELLS].iter_mut().enumerate() {
            *sum = (0..ROW)
                .filter(|lane| lane >> cell & 1 != 0)
                .map(|lane| u64::from(lanes[lane]))
                .sum();
        }
        sums
    }
}

/// Adds each cell's half of `rows` to its sum, and returns the sum of each lane.
fn add_up(rows: &[Row], sums: &mut [u64]) -> [u32; ROW] {
    let Some((sum, lower)) = sums.split_last_mut() else { return rows[0].map(u32::from) };
    let (without, with) = rows.split_at(rows.len() / 2);
    let without = add_up(without, lower);
    let with = add_up(with, lower);
    *sum += with.iter().copied().map(u64::from).sum::<u64>();
    std::array::from_fn(|lane| without[lane] + with[lane])
}

/// The size of a player's largest region, by the subset that they hold.
fn largest_regions(graph: &Graph, cells: usize, allowance: Allowance<'_>) -> Option<Vec<Row>> {
    let count = 1 << (cells - ROW_CELLS);
    let mut rows = Vec::new();
    rows.try_reserve_exact(count).ok()?;
    rows.resize(count, [graph.largest as u8; ROW]);

    for first in graph.useful.iter() {
        let excluded = Bits::below(first.into());
        let mut scorer = Scorer { graph, rows: &mut rows, allowance };
        scorer.score(Bits::NONE, Bits::NONE, Bits::one(first), excluded);
    }
    // Cell by cell, each subset with the cell takes the score of the same subset without it, if that is higher.
    for cell in 0..cells - ROW_CELLS {
        if allowance.is_cancelled() {
            return None;
        }
        let half = 1 << cell;
        for block in rows.chunks_exact_mut(2 * half) {
            let (without, with) = block.split_at_mut(half);
            for (with, without) in with.iter_mut().zip(without) {
                raise(with, *without);
            }
        }
    }
    (!allowance.is_cancelled()).then_some(rows)
}

struct Scorer<'a> {
    graph: &'a Graph,
    rows: &'a mut [Row],
    allowance: Allowance<'a>,
}

impl Scorer<'_> {
    /// Scores once each connected subset that grows from `held` by a cell of `next` and has no `excluded` cell.
    fn score(&mut self, held: Bits, region: Bits, next: Bits, mut excluded: Bits) {
        /// With fewer cells to go than this, the rest is over in a millisecond.
        const LONG: usize = 16;
        if self.graph.links.len() >= LONG
            && self.graph.links.len() >= LONG + excluded.count() as usize
            && self.allowance.is_cancelled()
        {
            return;
        }
        for cell in next.iter() {
            excluded |= Bits::one(cell);
            let held = held | Bits::one(cell);
            let region = region | self.graph.joined_cells[usize::from(cell)];
            let index = held.0 as usize;
            let size = region.count() as u8;
            raise(
                &mut self.rows[index / ROW],
                (u8x16::new(SUPERSETS[index % ROW]) & u8x16::splat(size)).to_array(),
            );
            let next = (next | self.graph.links[usize::from(cell)]) - excluded;
            if next.any() {
                self.score(held, region, next, excluded);
            }
        }
    }
}

#[inline]
fn raise(row: &mut Row, to: Row) {
    *row = u8x16::new(*row).max(u8x16::new(to)).to_array();
}
