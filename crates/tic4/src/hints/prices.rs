//! Move ordering for a position with many empty cells, in which only one player, the *attacker*, can still complete a
//! line. This heuristic sorts the moves of the other player, the *defender*. It never removes a move.
//!
//! The defender draws once there is a *pairing*: disjoint pairs of empty cells, with a pair on each of the
//! attacker's lines (see [`super::pairing`]). So a good move is one that leaves many ways to pair the remaining
//! lines.
//!
//! Counting the pairings exactly is too slow, because lines that cross compete for the same cells. Instead, this module
//! lets pairs share cells. The rows, columns and diagonals are then independent of each other, so one pass of dynamic
//! programming can count the ways to choose pairs for the lines.
//!
//! To discourage sharing, each cell has a *price*, and the count is weighted. A choice of pairs that uses the cells
//! `a`, `b`, … has the weight `1 / (price[a] * price[b] * …)`.
//!
//! The prices are found by iteration (Sinkhorn's method). Each round sets `price[c] *= uses[c]` for each cell `c`.
//! Here `uses[c]` is the number of pairs that use `c`, as a weighted average over all choices of pairs. So if many
//! lines want a cell, its price rises until `uses[c]` is about 1.

use bitboard::{Bits, Word};
use search::Moves;
use smallvec::{SmallVec, smallvec};

use super::order::best_first;
use crate::rules::Move;

// The constants below were tuned on random openings of five in a row, on 8×8, 7×9, 6×10 and 5×12 boards.
/// The number of times that the prices are updated.
const ROUNDS: usize = 6;
const FIRST_PRICE: f64 = 14.0;
/// Added to every price, so that a cell that no pair uses still has a positive price.
const MIN_PRICE: f64 = 0.5;
/// A choice of pairs may leave a line without a pair, but the choice's weight is then multiplied by this small factor.
/// The index is the line's number of empty cells.
const UNPAIRED: [f64; 7] = [0.00018, 0.00027, 0.00043, 0.00068, 0.00106, 0.00166, 0.0026];
/// How dangerous a line is. The index is the line's number of empty cells.
const THREAT: [f64; 7] = [7.5, 3.1, 1.3, 0.55, 0.23, 0.096, 0.04];

/// A run of adjacent lines, `first..end`, that have at least two empty cells in `common`. Any pair of those cells
/// blocks the whole run.
struct Group<W> {
    first: usize,
    end: usize,
    common: Bits<W>,
    /// The sum of `1 / price` over the `common` cells.
    cells: f64,
    /// The sum of `1 / (price_a * price_b)` over all pairs of `common` cells. If the group is a single line, the sum
    /// also includes that line's [`UNPAIRED`] factor, for the option of giving the line no pair.
    pairs: f64,
}

/// Sorts the defender's moves, `cells`, with the best defence against the attacker's `lines` first.
#[inline(never)]
pub fn by_prices<W: Word>(cells: Bits<W>, lines: &[Bits<W>], empty: Bits<W>) -> Moves<Move> {
    let gap = |line: usize| (lines[line] & empty).count().min(6) as usize;
    let mut groups: SmallVec<[Group<W>; 256]> = SmallVec::new();
    for first in 0..lines.len() {
        let mut common = empty;
        for (end, &line) in (first + 1..).zip(&lines[first..]) {
            common &= line;
            if !common.more_than_one() {
                break;
            }
            groups.push(Group { first, end, common, cells: 0.0, pairs: 0.0 });
        }
    }

    // `before[i]` is the weighted number of ways to pair `lines[..i]`, and `after[i]` is the same for `lines[i..]`.
    let mut before: SmallVec<[f64; 128]> = smallvec![0.0; lines.len() + 1];
    let mut after = before.clone();
    let mut inverse_price = W::for_each_bit(1.0 / FIRST_PRICE);
    for round in 0..=ROUNDS {
        before.fill(0.0);
        after.fill(0.0);
        before[0] = 1.0;
        after[lines.len()] = 1.0;
        for group in &mut groups {
            let unpaired =
                if group.end == group.first + 1 { UNPAIRED[gap(group.first)] } else { 0.0 };
            let add = |(cells, pairs), cell: u8| {
                (
                    cells + inverse_price[usize::from(cell)],
                    pairs + cells * inverse_price[usize::from(cell)],
                )
            };
            (group.cells, group.pairs) = group.common.iter().fold((0.0, unpaired), add);
            before[group.end] += before[group.first] * group.pairs;
        }
        for group in groups.iter().rev() {
            after[group.first] += after[group.end] * group.pairs;
        }
        if round < ROUNDS {
            let mut prices = W::for_each_bit(MIN_PRICE);
            let share_of_one = 1.0 / after[0];
            for group in &groups {
                let share = before[group.first] * after[group.end] * share_of_one;
                for cell in group.common.iter().map(usize::from) {
                    prices[cell] += share * (group.cells - inverse_price[cell]);
                }
            }
            for cell in 0..W::BITS as usize {
                inverse_price[cell] = 1.0 / prices[cell];
            }
        }
    }

    // `gains[cell]` measures how much a defender's stone on the cell helps. It is the ratio `with / without` of the
    // weighted counts with and without that stone. In each direction, the stone blocks a run of adjacent lines. Only
    // the lines before and after that run still need pairs.
    let mut gains = W::for_each_bit(1.0);
    let mut threats = W::for_each_bit(0.0);
    for (index, &line) in lines.iter().enumerate() {
        let neighbour = |index: usize| lines.get(index).copied().unwrap_or_default();
        let first = line - neighbour(index.wrapping_sub(1));
        let last = line - neighbour(index + 1);
        for cell in (first & cells).iter() {
            gains[usize::from(cell)] *= before[index] / after[0];
        }
        for cell in (last & cells).iter() {
            gains[usize::from(cell)] *= after[index + 1];
        }
        for cell in (line & cells).iter() {
            threats[usize::from(cell)] += THREAT[gap(index)];
        }
    }
    best_first(cells, |cell| {
        // The score favours a high gain, and two other things. It favours expensive cells, because they are in crowded
        // regions, where a stone helps most. It also favours cells on dangerous lines, because counting pairings
        // ignores attacks that win by a series of threats.
        let gain = gains[usize::from(cell)];
        let inverse_price = inverse_price[usize::from(cell)];
        let threat = threats[usize::from(cell)];
        let worth: f64 = gain.ln() - 1.8 * inverse_price.ln() + threat + 0.1 * threat * threat;
        // Round the score, so that symmetric cells tie on every platform despite floating-point error.
        (1024.0 * (worth + 1000.0)) as u32
    })
}
