//! The score table, which is computed before the search. It holds the final score for every way to divide the empty
//! cells between the two players.
//!
//! The empty cells are numbered from 0, and a *subset* is a bit set of those numbers. The *first player* is the player
//! to move on the input board. The table is indexed by the subset that the first player owns at the end of the game.
//!
//! The score depends on the size of each player's largest region. For one player, two passes compute that size for
//! every subset that the player could own:
//!
//! 1. Enumerate each *connected* subset once. A subset is connected if its cells all end up in one region, together
//!    with the player's existing stones that they touch. Record the size of that region.
//! 2. For every subset S, take the largest size that was recorded for any subset of S.
//!
//! The table is processed in *rows* of 16 bytes, which have nothing to do with the rows of the board. Each row is one
//! SIMD vector, and each of its bytes is a *lane*. A subset's lowest four bits select the lane, and its other bits
//! select the row.

use std::thread;

use bitboard::Bits;
use game_shell::problem::Allowance;
use search::Score;
use wide::u8x16;

use super::graph::Graph;

const MAX_CELLS: usize = 26;
const MIN_CELLS_FOR_A_THREAD: usize = 18;
const ROW_CELLS: usize = 4;
const ROW: usize = 1 << ROW_CELLS;
/// An offset added to every stored score, so that scores fit in unsigned bytes, which SIMD instructions handle best.
const BIAS: u8 = 64;

type Row = [u8; ROW];

/// A mask for each subset of the first four empty cells. `SUPERSETS[subset][lane]` is 0xFF if `lane`, read as a bit
/// set, contains all of `subset`. Otherwise it is 0.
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

/// The first player's final score plus [`BIAS`], indexed by the subset that the first player owns at the end.
pub struct Scores(Vec<u8>);

impl Scores {
    /// Builds the table. Returns `None` if there are more than [`MAX_CELLS`] empty cells, the table needs more
    /// memory than `allowance` permits, or the build is cancelled.
    pub fn new(graphs: &[Graph; 2], allowance: Allowance<'_>) -> Option<Self> {
        let cells = graphs[0].links.len().max(ROW_CELLS);
        if cells > MAX_CELLS || 2 << cells > allowance.memory {
            return None;
        }
        let build = |player: usize| largest_regions(&graphs[player], cells, allowance);
        let (mut first, second) = thread::scope(|scope| {
            let mut helper = None;
            if allowance.threads > 1 && cells >= MIN_CELLS_FOR_A_THREAD {
                helper = thread::Builder::new().spawn_scoped(scope, || build(1)).ok();
            }
            let first = build(0);
            let second = match helper {
                Some(helper) => helper.join().ok()?,
                None => build(1),
            };
            first.zip(second)
        })?;
        // The second player owns the complement of the first player's subset. Complementing the bits of an index gives
        // the index that is equally far from the other end of the table. So read the second player's table backwards,
        // reversing both the rows and the bytes within each row.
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
        // The length is a power of two, so the mask leaves a valid index unchanged. The mask is there so that the
        // compiler can see that the index is in range, and omit the bounds check.
        Score::from(self.0[subset.0 as usize & self.0.len().saturating_sub(1)]) - Score::from(BIAS)
    }

    /// Returns a measure of how much each empty cell matters. The value for cell `c` is the sum of `table[s]` over all
    /// subsets `s` that contain `c`. A higher value means that the cell matters more.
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

/// Sums the bytes of `rows` in two ways:
///
/// - If the index `r` has bit `i` set, adds every byte of `rows[r]` to `sums[i]`.
/// - For each lane, returns the sum of `rows[r][lane]` over all `r`.
///
/// The number of rows must be 2 to the power of `sums.len()`.
fn add_up(rows: &[Row], sums: &mut [u64]) -> [u32; ROW] {
    let Some((sum, lower)) = sums.split_last_mut() else { return rows[0].map(u32::from) };
    let (without, with) = rows.split_at(rows.len() / 2);
    let without = add_up(without, lower);
    let with = add_up(with, lower);
    *sum += with.iter().copied().map(u64::from).sum::<u64>();
    std::array::from_fn(|lane| without[lane] + with[lane])
}

/// Computes the size of one player's largest region for every subset that the player could own. Returns `None` if
/// memory runs out or the build is cancelled.
fn largest_regions(graph: &Graph, cells: usize, allowance: Allowance<'_>) -> Option<Vec<Row>> {
    let count = 1 << (cells - ROW_CELLS);
    let mut rows = Vec::new();
    rows.try_reserve_exact(count).ok()?;
    rows.resize(count, [graph.largest as u8; ROW]);

    // Pass 1: for each connected subset, record the size of the region that it forms. Each iteration handles the
    // subsets whose lowest-numbered cell is `first`.
    for first in graph.useful.iter() {
        let excluded = Bits::below(first.into());
        let mut scorer = Scorer { graph, rows: &mut rows, allowance };
        scorer.score(Bits::NONE, Bits::NONE, Bits::one(first), excluded);
    }
    // Pass 2: owning one more cell cannot shrink the largest region. So for each cell `c`, and each subset `s` that
    // contains `c`, set `size[s] = max(size[s], size[s - c])`. Pass 1 has already done this for the first four cells,
    // by using `SUPERSETS`.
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
    /// Visits every connected subset that can be made by adding cells to `held`, without adding any `excluded` cell.
    /// Records the size of the region that each such subset forms.
    ///
    /// `region` is the bitboard of the region that `held` forms. `next` is the subset of cells that can be added to
    /// `held` while keeping it connected. A cell is excluded once it has been tried, so each subset is visited exactly
    /// once.
    fn score(&mut self, held: Bits, region: Bits, next: Bits, mut excluded: Bits) {
        /// The enumeration checks for cancellation only while at least this many cells can still be added. With fewer
        /// cells, it finishes within a millisecond anyway.
        const MIN_CELLS_TO_CHECK: usize = 16;
        if self.graph.links.len() >= MIN_CELLS_TO_CHECK
            && self.graph.links.len() >= MIN_CELLS_TO_CHECK + excluded.count() as usize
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

/// Sets `row[lane] = max(row[lane], to[lane])` for each lane.
#[inline]
fn raise(row: &mut Row, to: Row) {
    *row = u8x16::new(*row).max(u8x16::new(to)).to_array();
}
