//! The defender's order of moves in a large position where only the attacker has lines. It is a guess, and prunes nothing.
//!
//! The defender holds once the lines can be paired. So a good stone is one that leaves many ways to pair the rest. Those
//! cannot be counted, since a cell serves only one pair. But if each cell has a *price* instead, the ways to pair each
//! row, column and diagonal can be added up by themselves, the cheaper ones counting for more. The prices are found as in a
//! market: a cell that is in demand gets more expensive, until it is used about once (Sinkhorn's method).

use bitboard::{Bits, Word};
use search::Moves;
use smallvec::{SmallVec, smallvec};

use super::order::best_first;
use crate::rules::Move;

// The numbers were tuned on random openings of 8×8, 7×9, 6×10 and 5×12 with line 5.
const ROUNDS: usize = 6;
const FIRST_PRICE: f64 = 14.0;
/// The price of a cell that no pair wants.
const MIN_PRICE: f64 = 0.5;
/// The weight of leaving a line without a pair, by its number of empty cells.
const UNPAIRED: [f64; 7] = [0.00018, 0.00027, 0.00043, 0.00068, 0.00106, 0.00166, 0.0026];
/// How dangerous a line is, by its number of empty cells.
const THREAT: [f64; 7] = [7.5, 3.1, 1.3, 0.55, 0.23, 0.096, 0.04];

/// The lines `first..end`, which one pair of their `common` cells would stop.
struct Group<W> {
    first: usize,
    end: usize,
    common: Bits<W>,
    /// The sum of 1 / price over those cells.
    cells: f64,
    /// The sum over their pairs of 1 / the product of the two prices.
    pairs: f64,
}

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

    // The ways to pair the lines before each place in the list, and those from there on.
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

    // A stone takes a run of neighbouring lines out of the list, once for each direction. That multiplies the ways by `gains`.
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
        // Pairs say nothing of an attack that wins by threats. An expensive cell is in a crowded place, where a stone helps most.
        let gain = gains[usize::from(cell)];
        let inverse_price = inverse_price[usize::from(cell)];
        let threat = threats[usize::from(cell)];
        let worth: f64 = gain.ln() - 1.8 * inverse_price.ln() + threat + 0.1 * threat * threat;
        // The worth is rounded, so that mirror images tie on every platform.
        (1024.0 * (worth + 1000.0)) as u32
    })
}
