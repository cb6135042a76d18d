//! Proves draws in large positions where only one player, the *attacker*, can still complete a line.
//!
//! The proof is a *pairing*. It consists of disjoint pairs of empty cells, plus one cell for the defender's next stone.
//! Each of the attacker's lines must contain that stone or both cells of some pair. The defender can then block every
//! line (see [`super::pairing`]).
//!
//! Pairings are found by the *local search* in [`super::repair`], which improves an incomplete pairing one step at a
//! time. This module decides when to run that search, and for how long.
//!
//! Proving a draw on a nearly empty board spends most of its time here. The effort pays off, because whenever a pairing
//! is missed, the game-tree search has to go a whole level deeper.

use bitboard::{Bits, Word};

use super::line_set::{LineSet, MAX_WORDS};
use super::pairing::has_room;
use super::prospects::{WHOLE, weight};
use super::repair::{Pairing, Parts};
use crate::rules::Move;

/// The maximum number of steps in one local search for a pairing. A higher limit finds more pairings, but wastes more
/// time when no pairing exists.
const STEPS: u32 = 150;
/// [`answered`] gives up when it has failed to find a pairing for this many consecutive moves of the attacker. It tries
/// the attacker's weakest moves first, so it is unlikely to succeed against the stronger moves that remain.
const FAILURES_IN_A_ROW: u32 = 10;
/// [`is_promising`] skips the search for a pairing if `potential / cells` is at least this value, because the search
/// would nearly always fail. Skipping is safe, because the game-tree search still solves the position.
///
/// `potential` measures how dangerous the attacker's lines are. It is the sum of their [`weight`]s, and a line that is
/// closer to completion weighs more. `cells` is the number of empty cells on those lines.
const HOPELESS_POTENTIAL: u32 = WHOLE / 20;
/// Makes the [`HOPELESS_POTENTIAL`] test more lenient when few cells are empty. [`is_promising`] divides the potential
/// by `max(cells, MIN_CELLS)`.
///
/// The reason is that lines with few empty cells are closer to completion, and so weigh more. Each pair then blocks
/// more potential, so a pairing can exist despite a higher potential per cell.
const MIN_CELLS: u32 = 44;

/// Searches for a pairing in a position where the defender is to move. The pairing consists of the defender's next
/// stone and some pairs of empty cells, which together must block all the attacker's `lines`. On success, passes the
/// pairing to `found` and returns true.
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

/// Runs the search of [`stone_and_pairs`] on at most `64 * WORDS` lines.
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

/// Returns the attacker's *answered* moves. The attacker is to move. A move is answered if the defender can then block
/// all the attacker's `lines` with a pairing. An answered move cannot win.
///
/// `attacks` lists the attacker's moves to consider, strongest first. Each pairing that is found is passed to `found`.
///
/// One pairing can answer many moves. If the attacker plays on any cell that the pairing does not use, the defender
/// replies by placing the pairing's stone, and then all lines are blocked. A pairing that answers one move usually
/// needs only a few changes to answer the next. So this function keeps a single pairing, and repairs it for each move
/// in turn.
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

/// Runs the search of [`answered`] on at most `64 * WORDS` lines.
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

/// Returns whether a search for a pairing is worth running. Returns false if there are clearly too many `lines`, or if
/// the lines are too close to completion.
fn is_promising<W: Word>(lines: &[Bits<W>], empty: Bits<W>) -> bool {
    let free = lines.iter().fold(Bits::NONE, |all, &line| all | line) & empty;
    let potential: u32 = lines.iter().map(|&line| weight(line & empty)).sum();
    potential < HOPELESS_POTENTIAL * free.count().max(MIN_CELLS) && has_room(lines, free, true)
}
