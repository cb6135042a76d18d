//! Proves draws in large positions where only one player, the *attacker*, can still complete a line.
//!
//! The proof is a *pairing*: disjoint pairs of empty cells, and one cell for the defender's next stone, such that
//! every line contains the stone or a whole pair (see [`super::pairing`]). This module decides when and for how
//! long to run the local search in [`super::repair`], which finds the pairings.
//!
//! Most of the time that it takes to prove a draw on a nearly empty board is spent here. The effort is worth it,
//! because each missed pairing costs a whole extra level of game-tree search.

use bitboard::{Bits, Word};

use super::line_set::{LineSet, MAX_WORDS};
use super::pairing::has_room;
use super::prospects::{WHOLE, weight};
use super::repair::{Pairing, Parts};
use crate::rules::Move;

/// The step limit of one local search. A higher limit finds more pairings, but wastes more time when there is none.
const STEPS: u32 = 150;
/// [`answered`] gives up after this many attacks in a row have no answer. It tries the weakest attacks first, so
/// the remaining ones are unlikely to have an answer either.
const FAILURES_IN_A_ROW: u32 = 10;
/// The local search is skipped if the potential (the sum of the lines' [`weight`]s) per empty cell on the lines is
/// at least this, because it would nearly always fail. Skipping is safe: the game-tree search still finds the
/// value.
const HOPELESS_POTENTIAL: u32 = WHOLE / 20;
/// The test against [`HOPELESS_POTENTIAL`] counts at least this many empty cells. With fewer cells the lines need
/// fewer stones, so each pair blocks more potential and a higher potential per cell can still be paired.
const MIN_CELLS: u32 = 44;

/// With the defender to move, searches for a stone and pairs that block all the attacker's `lines`. On success,
/// passes the pairing to `found` and returns true.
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

/// With the attacker to move, returns the attacking moves that the defender can answer with a stone and pairs.
/// Passes each pairing that it finds to `found`. `attacks` lists the moves to find answers for, strongest first.
///
/// One pairing answers every attack on a cell that the pairing does not use: the defender replies by placing the
/// pairing's stone, and then all lines are blocked. The pairing for one attack usually needs only a few changes to
/// answer the next, so a single pairing is repaired for each attack in turn.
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

/// Returns false if the lines are clearly too many, or too nearly complete, for a pairing to be found.
fn is_promising<W: Word>(lines: &[Bits<W>], empty: Bits<W>) -> bool {
    let free = lines.iter().fold(Bits::NONE, |all, &line| all | line) & empty;
    let potential: u32 = lines.iter().map(|&line| weight(line & empty)).sum();
    potential < HOPELESS_POTENTIAL * free.count().max(MIN_CELLS) && has_room(lines, free, true)
}
