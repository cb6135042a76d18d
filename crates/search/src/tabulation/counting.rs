//! Counts the moves of the position at every index (see `Game::position_at`). Also computes a checksum of those moves,
//! which shows whether `Game::predecessors` reports the same moves.
//!
//! Each count is stored in the position's [code](super::codes), the small number that records its state. The retrograde
//! analysis in the `indexed` module then subtracts one for each move that is found to lose. A position whose count
//! reaches 0 is lost. This gives the right result under two conditions:
//!
//! 1. `predecessors` lists each move of the game exactly once.
//! 2. If a move leads to position `p`, then `p` *matches* `position_at(index_of(p))`. Two unfinished positions match if
//!    they have the same key. Two finished positions match if they have the same outcome.
//!
//! One checksum tests both conditions. Each move has a 64-bit hash, which is the product of two factors:
//!
//! ```text
//! hash_of_source(index before the move, whether the player moves again)
//!     * hash_of_target(index after the move, and the key or the outcome there)
//! ```
//!
//! `count_moves` sums these hashes over the moves that `moves` and `play` generate. The `indexed` module sums them over
//! the moves that `predecessors` reports, and gets the position after each move from `position_at`. If the two sums are
//! equal, the two sets of moves are the same, unless 64-bit hashes have collided.
//!
//! If two positions wrongly share an index, the checksum can miss that mistake in two cases:
//!
//! - Their keys differ only in a field that the key's `Eq` compares but its `Hash` ignores.
//! - One position is finished and the other is not, but they have the same key.
//!
//! So `do_moves_match` also looks for those two cases directly, without hashing, in all the moves of up to
//! `MAX_SAMPLES` positions. Testing every position in that way would make the whole analysis about a third slower.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::codes::{Code, Codes};
use super::verify::matches_representative;
use super::workers::Workers;
use crate::game::Game;
use crate::halt::Halt;
use crate::transposition::{hash_of, scaled};

/// The maximum number of positions that `do_sampled_moves_match` checks. If the game has no more indices than this,
/// every index is checked. Otherwise about this many indices are picked at random.
const MAX_SAMPLES: usize = 1 << 18;

/// A wrapping sum of the hashes of moves, to which several threads can add.
#[derive(Default)]
pub(super) struct Checksum(AtomicU64);

impl Checksum {
    pub fn add(&self, hashes: u64) {
        self.0.fetch_add(hashes, Relaxed);
    }

    pub fn total(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

/// Returns the first of the two factors of a move's hash. `index` is the index of the position before the move, and
/// `moves_again` is whether the same player moves next.
#[inline]
pub(super) fn hash_of_source(index: usize, moves_again: bool) -> u64 {
    scramble((index as u64) << 1 | u64::from(moves_again))
}

/// Returns the second of the two factors of a move's hash. `position` is the position after the move, `index` is that
/// position's index, and `code` is the state that is stored for that index.
#[inline]
pub(super) fn hash_of_target<G: Game>(
    game: &G,
    position: &G::Position,
    index: usize,
    code: Code,
) -> u64 {
    // `Game::key` need not work for a finished position, so hash the outcome of such a position instead.
    let hash = if code.is_unfinished() {
        hash_of(&game.key(position))
    } else {
        hash_of(&game.outcome(position))
    };
    mix(hash.wrapping_add(index as u64))
}

/// Turns a small number into a pseudo-random one, much as the `wyrand` generator does.
#[inline]
fn scramble(number: u64) -> u64 {
    mix(number.wrapping_mul(0xA076_1D64_78BD_642F))
}

/// Mixes `hash` non-linearly: XORs it with two constants, multiplies the two results, and folds the 128-bit product
/// into 64 bits.
///
/// An ordinary hash function is too close to linear for a checksum that adds hashes. For example, the hashes of 1 and 4
/// could have the same sum as the hashes of 2 and 3.
#[inline]
fn mix(hash: u64) -> u64 {
    let product =
        u128::from(hash ^ 0x8EBC_6AF0_9C88_C6E3) * u128::from(hash ^ 0xE703_7ED1_A0B4_28DB);
    (product >> 64) as u64 ^ product as u64
}

/// Stores each unfinished position's number of moves in `codes`, and returns the checksum of all those moves.
///
/// Returns `None` if a check shows that retrograde analysis cannot rely on move counts in this game. In that case, some
/// of the counts may already have been stored in `codes`.
#[inline]
pub(super) fn count_moves<G: Game>(
    workers: &mut Workers<'_, '_, G>,
    codes: &Codes,
) -> Result<Option<u64>, Halt> {
    if !do_sampled_moves_match(workers, codes)? {
        return Ok(None);
    }
    let checksum = Checksum::default();
    let has_given_up = AtomicBool::new(false);
    workers.run(codes.len(), &|game, indices, _| {
        if has_given_up.load(Relaxed) {
            return Ok(());
        }
        let mut hashes = 0u64;
        for index in indices {
            match count_moves_at(game, codes, index) {
                Some(hash) => hashes = hashes.wrapping_add(hash),
                None => has_given_up.store(true, Relaxed),
            }
        }
        checksum.add(hashes);
        Ok(())
    })?;
    Ok((!has_given_up.into_inner()).then(|| checksum.total()))
}

/// Counts the moves of the position at `index`, and stores the count in `codes`. Returns the sum of the moves' hashes.
///
/// Returns `None` in any of these cases:
///
/// - `index_of` does not map the position back to `index`.
/// - The position is unfinished but has no moves.
/// - A move scores points.
/// - A move leads to a position that is missing from `codes`. A move that ends the game in a draw is exempt.
#[inline]
fn count_moves_at<G: Game>(game: &G, codes: &Codes, index: usize) -> Option<u64> {
    let code = codes.get(index);
    if code == Code::NO_POSITION {
        return Some(0);
    }
    let position = game.position_at(index)?;
    if game.index_of(&position) != Some(index) {
        return None;
    }
    if !code.is_unfinished() {
        return Some(0);
    }

    let moves = &game.moves(&position);
    if moves.is_empty() {
        return None;
    }
    let mut hashes = 0u64;
    for &mv in moves {
        let step = game.play(&position, mv);
        if step.wide_points != 0 {
            return None;
        }
        let next_index = game.index_of(&step.position).unwrap_or(usize::MAX);
        let next_code = codes.get(next_index);
        if next_code != Code::NO_POSITION {
            let target = hash_of_target(game, &step.position, next_index, next_code);
            hashes = hashes.wrapping_add(hash_of_source(index, step.again).wrapping_mul(target));
        } else if game.outcome(&step.position) != Some(0) {
            // A position may lack an entry in `codes` only if the game ends there in a draw. A move to such a draw is
            // included in the count below and is never subtracted. So the count never reaches 0, and the position at
            // `index` is never marked as lost.
            return None;
        }
    }
    codes.set(index, Code::open_with(moves.len()));
    Some(hashes)
}

/// Calls `do_moves_match` for a sample of the unfinished positions, and returns whether every call returned true.
#[inline]
fn do_sampled_moves_match<G: Game>(
    workers: &mut Workers<'_, '_, G>,
    codes: &Codes,
) -> Result<bool, Halt> {
    // The indices are cut into runs of this length, and one index is picked from each run.
    let run_length = codes.len().div_ceil(MAX_SAMPLES).max(1);
    let has_failed = AtomicBool::new(false);
    workers.run(codes.len().div_ceil(run_length), &|game, runs, _| {
        for run in runs {
            let index = run * run_length + scaled(scramble(run as u64), run_length);
            if codes.get(index).is_unfinished() && !do_moves_match(game, codes, index) {
                has_failed.store(true, Relaxed);
            }
        }
        Ok(())
    })?;
    Ok(!has_failed.into_inner())
}

/// Checks the moves of the unfinished position at `index`, and returns whether they all pass.
///
/// Let `next` be the position after a move. If `position_at(index_of(next))` is unfinished, then `next` must be
/// unfinished too, and must have the same key.
#[inline]
fn do_moves_match<G: Game>(game: &G, codes: &Codes, index: usize) -> bool {
    let Some(position) = game.position_at(index) else { return false };
    game.moves(&position).iter().all(|&mv| {
        let next = game.play(&position, mv).position;
        let next_code = codes.get(game.index_of(&next).unwrap_or(usize::MAX));
        !next_code.is_unfinished()
            || game.outcome(&next).is_none() && matches_representative(game, &next)
    })
}
