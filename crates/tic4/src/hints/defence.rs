//! The thorough hunt for pairings, for large positions in which only the attacker has lines.
//!
//! Nearly all the work of proving a draw on an open board is here, since each pairing that is missed costs a
//! whole further level of search.

use bitboard::Bits;

use super::pairing::has_room;
use super::prospects::{WHOLE, weight};
use super::repair::{Mender, Pairing};
use crate::rules::Move;

/// More steps find more pairings, and take longer to fail.
const STEPS_FROM_NOTHING: u32 = 200;
const STEPS_FOR_AN_ATTACK: u32 = 150;
/// After so many attacks with no answer, the stronger ones are unlikely to have one.
const FAILURES_IN_A_ROW: u32 = 6;
/// From this potential up, a hunt nearly always fails. To leave one out only loses a short cut.
const HOPELESS_POTENTIAL: u32 = 5 * WHOLE / 2;

/// The defender is to move. Looks for a stone and pairs that stop all the `lines`.
pub fn stone_and_pairs(lines: &[Bits], empty: Bits) -> Option<Pairing> {
    let mut pairing = Pairing::NONE;
    mender(lines, empty)?.mend(&mut pairing, empty, STEPS_FROM_NOTHING).then_some(pairing)
}

/// The attacker is to move. Returns cells on which the defender can answer them with a stone and pairs, and gives
/// `found` each pairing. It looks for an answer to each of the `attacks`, which are listed the strongest first.
///
/// A pairing answers every attack on a cell that it does not use: the defender places its stone, and then all lines
/// are stopped. The pairing for one attack mostly needs only a few changes to serve the next.
pub fn answered(
    lines: &[Bits],
    empty: Bits,
    attacks: &[Move],
    mut found: impl FnMut(&Pairing),
) -> Bits {
    let Some(mender) = mender(lines, empty) else { return Bits::NONE };
    let (mut pairing, mut answered, mut failures) = (Pairing::NONE, Bits::NONE, 0);
    for &attack in attacks.iter().rev() {
        if answered.has(attack) {
            continue;
        }
        pairing.free(attack);
        if mender.mend(&mut pairing, empty - Bits::one(attack), STEPS_FOR_AN_ATTACK) {
            pairing.trim();
            found(&pairing);
            answered |= empty - pairing.cells();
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

/// There is none if the lines are plainly too many or too strong to pair.
fn mender(lines: &[Bits], empty: Bits) -> Option<Mender> {
    let free = lines.iter().fold(Bits::NONE, |all, &line| all | line) & empty;
    let potential: u32 = lines.iter().map(|&line| weight(line & empty)).sum();
    (potential < HOPELESS_POTENTIAL && has_room(lines, free, true))
        .then(|| Mender::new(lines, empty))
}
