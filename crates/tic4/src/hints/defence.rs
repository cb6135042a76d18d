//! The local search for pairings, as it is used in large positions in which only the attacker has lines.
//!
//! Nearly all the work of proving a draw on an open board is here, since each pairing that is missed costs a
//! whole further level of search.

use bitboard::{Bits, Word};

use super::line_set::{LineSet, MAX_WORDS};
use super::pairing::has_room;
use super::prospects::{WHOLE, weight};
use super::repair::{Pairing, Parts};
use crate::rules::Move;

/// More steps find more pairings, and take longer to fail.
const STEPS: u32 = 150;
/// After this many attacks in a row with no answer, the stronger ones are unlikely to have one.
const FAILURES_IN_A_ROW: u32 = 10;
/// From this potential per free cell on, the search nearly always fails. Skipping it only loses a short cut.
const HOPELESS_POTENTIAL: u32 = WHOLE / 20;
/// A smaller number of free cells counts as this many, since their lines are short and a pair stops more potential.
const MIN_CELLS: u32 = 44;

/// The defender is to move. Looks for a stone and pairs that stop all the `lines`.
#[inline(never)]
pub fn stone_and_pairs<W: Word>(
    lines: &[Bits<W>],
    empty: Bits<W>,
    found: impl FnOnce(&dyn Parts<W>),
) -> bool {
    if !is_promising(lines, empty) {
        return false;
    }
    if lines.len() <= LineSet::<1>::CAPACITY {
        stone_and_pairs_in::<W, 1>(lines, empty, found)
    } else {
        stone_and_pairs_in::<W, MAX_WORDS>(lines, empty, found)
    }
}

/// The search of [`stone_and_pairs`], for `lines` that fit in a set of this size.
#[inline(never)]
pub fn stone_and_pairs_in<W: Word, const WORDS: usize>(
    lines: &[Bits<W>],
    empty: Bits<W>,
    found: impl FnOnce(&dyn Parts<W>),
) -> bool {
    let mut pairing = Pairing::<WORDS>::new(lines, empty);
    let is_paired = pairing.repair(None, STEPS);
    if is_paired {
        found(&pairing);
    }
    is_paired
}

/// The attacker is to move. Returns cells on which the defender can answer them with a stone and pairs, and gives
/// `found` each pairing. It looks for an answer to each of the `attacks`, which are listed the strongest first.
///
/// A pairing answers every attack on a cell that it does not use: the defender places its stone, and then all lines
/// are stopped. The pairing for one attack mostly needs only a few changes to serve the next.
#[inline(never)]
pub fn answered<W: Word>(
    lines: &[Bits<W>],
    empty: Bits<W>,
    attacks: &[Move],
    found: impl FnMut(&dyn Parts<W>),
) -> Bits<W> {
    if !is_promising(lines, empty) {
        return Bits::NONE;
    }
    if lines.len() <= LineSet::<1>::CAPACITY {
        answered_in::<W, 1>(lines, empty, attacks, found)
    } else {
        answered_in::<W, MAX_WORDS>(lines, empty, attacks, found)
    }
}

/// The search of [`answered`], for `lines` that fit in a set of this size.
#[inline(never)]
pub fn answered_in<W: Word, const WORDS: usize>(
    lines: &[Bits<W>],
    empty: Bits<W>,
    attacks: &[Move],
    mut found: impl FnMut(&dyn Parts<W>),
) -> Bits<W> {
    let mut pairing = Pairing::<WORDS>::new(lines, empty);
    let mut answered = Bits::NONE;
    let mut failures = 0;
    for &attack in attacks.iter().rev() {
        if answered.has(attack) {
            continue;
        }
        if pairing.repair(Some(attack), STEPS) {
            answered |= pairing.trim(empty);
            found(&pairing);
            failures = 0;
        } else {
            failures += 1;
            if failures == FAILURES_IN_A_ROW {
                break;
            }
        }
    }
    answered
}

/// False if the lines are plainly too many or too strong to pair.
fn is_promising<W: Word>(lines: &[Bits<W>], empty: Bits<W>) -> bool {
    let free = lines.iter().fold(Bits::NONE, |all, &line| all | line) & empty;
    let potential: u32 = lines.iter().map(|&line| weight(line & empty)).sum();
    potential < HOPELESS_POTENTIAL * free.count().max(MIN_CELLS) && has_room(lines, free, true)
}
