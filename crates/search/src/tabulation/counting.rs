//! Counts the moves of every indexed position, and verifies the game's predecessors against those moves with a checksum.
//!
//! Retrograde analysis by counting is exact if `predecessors` lists each move of the game exactly once, and each move leads
//! to the position that `position_at` gives for its index. One checksum tests both conditions. Each move has a 64-bit hash:
//!
//! ```text
//! hash_of_source(index before the move, whether the player moves again) * hash_of_target(key and index after the move)
//! ```
//!
//! `count_moves` adds up these hashes for the moves that the rules give. The backward pass in `indexed` adds them up for the
//! moves that `predecessors` gives. If the two sums are equal, both saw the same moves, barring a collision of 64-bit hashes.
//!
//! The checksum sees only what the key's `Hash` covers, which may be less than its `Eq` does. So a sample of moves is
//! also tested by comparing keys. That finds an index and a `Hash` which both leave out the same part of the key.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::codes::{Code, Codes};
use super::verify::has_own_index;
use super::workers::Workers;
use crate::game::Game;
use crate::halt::Halt;
use crate::transposition::{hash_of, scaled};

/// The exact test covers one move at each index, or at this many random indices if there are more.
const MOST_SAMPLES: usize = 1 << 20;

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

/// The factor of a move's hash that describes where the move starts.
#[inline]
pub(super) fn hash_of_source(index: usize, moves_again: bool) -> u64 {
    scramble((index as u64) << 1 | u64::from(moves_again))
}

/// The factor of a move's hash that describes the `position` after the move, which has this `index`.
#[inline]
pub(super) fn hash_of_target<G: Game>(game: &G, position: &G::Position, index: usize) -> u64 {
    square(hash_of(&game.key(position)).wrapping_add(index as u64))
}

/// Turns a small number into a pseudo-random one, much as the `wyrand` generator does.
#[inline]
fn scramble(number: u64) -> u64 {
    square(number.wrapping_mul(0xA076_1D64_78BD_642F))
}

/// Multiplies two variants of `hash`, and folds the 128-bit product into 64 bits.
///
/// An ordinary hash is too close to linear for a checksum: the hashes of 1 and 4 could add up to those of 2 and 3.
#[inline]
fn square(hash: u64) -> u64 {
    let product =
        u128::from(hash ^ 0x8EBC_6AF0_9C88_C6E3) * u128::from(hash ^ 0xE703_7ED1_A0B4_28DB);
    (product >> 64) as u64 ^ product as u64
}

/// Stores the number of moves in the code of each unfinished position, and returns the checksum of all those moves.
///
/// Returns `None`, with the work half done, if it finds that counting cannot be exact for this game.
#[inline]
pub(super) fn count_moves<G: Game>(
    workers: &mut Workers<'_, '_, G>,
    codes: &Codes,
) -> Result<Option<u64>, Halt> {
    if !do_sampled_moves_have_own_indices(workers)? {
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

/// Stores the number of moves of the position with this `index`, and returns the sum of their hashes.
///
/// Returns `None` if a position lacks an index of its own, if a move scores points, or if an unfinished position has no move.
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
        if codes.get(next_index) != Code::NO_POSITION {
            let target = hash_of_target(game, &step.position, next_index);
            hashes = hashes.wrapping_add(hash_of_source(index, step.again).wrapping_mul(target));
        } else if game.outcome(&step.position) != Some(0) {
            // Only a game that has ended in a draw may lack a code. A move to a draw is counted, but never counted down.
            return None;
        }
    }
    codes.set(index, Code::open_with(moves.len()));
    Some(hashes)
}

/// Tests, on a sample of moves, that each move leads to the position that `position_at` gives for its index.
#[inline]
fn do_sampled_moves_have_own_indices<G: Game>(
    workers: &mut Workers<'_, '_, G>,
) -> Result<bool, Halt> {
    let index_count = workers.game.index_count();
    let has_failed = AtomicBool::new(false);
    workers.run(index_count.min(MOST_SAMPLES), &|game, samples, _| {
        for sample in samples {
            let random = scramble(sample as u64);
            let index =
                if index_count > MOST_SAMPLES { scaled(random, index_count) } else { sample };
            if let Some(next) = after_random_move(game, index, scramble(random))
                && !has_own_index(game, &next)
                && game.outcome(&next) != Some(0)
            {
                has_failed.store(true, Relaxed);
            }
        }
        Ok(())
    })?;
    Ok(!has_failed.into_inner())
}

/// Plays the move that the `random` number picks, if an unfinished position has this `index`.
#[inline]
fn after_random_move<G: Game>(game: &G, index: usize, random: u64) -> Option<G::Position> {
    let position = game.position_at(index).filter(|position| game.outcome(position).is_none())?;
    let moves = game.moves(&position);
    let &mv = moves.get(scaled(random, moves.len()))?;
    Some(game.play(&position, mv).position)
}
