//! Which moves to try first. These are guesses, and prune nothing.

use bitboard::Bits;
use search::Moves;
use smallvec::SmallVec;

use super::live::Lines;
use super::pairing;
use super::prospects::weight;
use crate::rules::Move;

/// The `cells` whose `lines`, of both sides, are nearest to being complete come first.
#[inline]
pub fn by_lines(cells: Bits, lines: &[Lines; 2], empty: Bits) -> Moves<Move> {
    let mut worths = [0; 64];
    let mut add = |cells: Bits, weight: u32| {
        cells.iter().for_each(|cell| worths[usize::from(cell)] += weight);
    };
    lines.iter().flatten().for_each(|&line| add(line & cells, weight(line & empty)));
    // With no race, the game is about pairs, and a stone that stops a whole group frees one.
    if lines.iter().any(Lines::is_empty) {
        let groups = lines.iter().flat_map(|lines| pairing::groups(lines, empty));
        groups.for_each(|group| add(group & cells, weight(Bits::NONE)));
    }
    best_first(cells, |cell| worths[usize::from(cell)])
}

/// For a large position in which only these `lines` count. The defender holds it once every group of lines has a pair, so
/// the cells that matter most are on short lines, and in groups that have to vie with others for their cells.
///
/// The numbers were tuned on openings of 6×9 to 8×8 with line 5.
pub fn by_groups(cells: Bits, lines: &[Bits], empty: Bits) -> Moves<Move> {
    let mut worths = [0.0_f32; 64];
    let add = |sums: &mut [f32; 64], cells: Bits, amount: f32| {
        cells.iter().for_each(|cell| sums[usize::from(cell)] += amount);
    };
    for &line in lines {
        add(&mut worths, line & cells, weight(line & empty) as f32 / weight(Bits::NONE) as f32);
    }
    // Each group spreads a demand of 1 over its cells, and gets less of a cell the more is asked of that.
    let groups: Lines = pairing::groups(lines, empty).collect();
    let mut demands = [0.65; 64];
    groups.iter().for_each(|&group| add(&mut demands, group, 1.0 / group.count() as f32));
    for &group in &groups {
        let supply: f32 = group.iter().map(|cell| 1.0 / demands[usize::from(cell)]).sum();
        add(&mut worths, group & cells, 0.4 / (0.5 + supply));
    }
    // Floats that are not negative have the order of their bits.
    best_first(cells, |cell| worths[usize::from(cell)].to_bits())
}

/// Of cells that are worth the same, the lowest comes first.
#[inline]
fn best_first(cells: Bits, worth: impl Fn(Move) -> u32) -> Moves<Move> {
    let mut ranked: SmallVec<[u64; 64]> =
        cells.iter().map(|cell| u64::from(!worth(cell)) << 8 | u64::from(cell)).collect();
    ranked.sort_unstable();
    ranked.iter().map(|&ranked| ranked as Move).collect()
}
