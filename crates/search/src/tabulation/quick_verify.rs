//! The quick way to verify a table of every index. It serves when each move is listed among the predecessors exactly once.
//!
//! `verify` asks two costly things about the position after each move: is the game over there, and does `position_at` give
//! the same position for its index? Here a checksum replaces both. Each position that `position_at` gives adds a hash of its key and
//! its index, once for each of its predecessors. Each move takes away the same hash of the position that it leads to. If
//! nothing is left, every move leads to a position that `position_at` gives, so the entry at that index is its own.
//!
//! The checksum has 64 bits, and sees only what the key's `Hash` covers, which may be less than its `Eq` does. So one move of each
//! position is also tested in the costly way. That finds an index and a `Hash` which both leave out a part of the key.
//!
//! If anything does not fit, this gives no verdict, and `verify` does its full work.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::codes::{Code, Codes};
use super::mate::{self, NOT_LISTED};
use super::verify::has_own_index;
use super::workers::Workers;
use crate::game::Game;
use crate::halt::Halt;
use crate::transposition::{hash_of, scaled};

/// A sum of hashes, which wraps round.
#[derive(Default)]
pub(super) struct Checksum(AtomicU64);

impl Checksum {
    pub fn add(&self, sum: u64) {
        self.0.fetch_add(sum, Relaxed);
    }
}

/// What this number of `moves` to the `position` with this `index` add to the checksum.
#[inline]
pub(super) fn hash_of_moves<G: Game>(
    game: &G,
    position: &G::Position,
    index: usize,
    moves: u64,
) -> u64 {
    hash_of(&(game.key(position), index)).wrapping_mul(moves)
}

/// Does every entry fit the rules, barring a collision of the checksum? The `checksum` holds the predecessors of all the positions that are won or lost.
pub(super) fn all_fit<G: Game>(
    workers: &mut Workers<'_, '_, G>,
    codes: &Codes,
    checksum: Checksum,
) -> Result<bool, Halt> {
    let has_doubt = AtomicBool::new(false);
    workers.run(codes.len(), &|game, indices, _| {
        if has_doubt.load(Relaxed) {
            return Ok(());
        }
        let mut sum = 0;
        for index in indices {
            if fits(game, codes, index, &mut sum) != Some(true) {
                has_doubt.store(true, Relaxed);
            }
        }
        checksum.add(sum);
        Ok(())
    })?;
    Ok(!has_doubt.into_inner() && checksum.0.into_inner() == 0)
}

/// Does the entry at `index` equal that of its best move? This also brings the checksum's `sum` up to date.
#[inline]
fn fits<G: Game>(game: &G, codes: &Codes, index: usize, sum: &mut u64) -> Option<bool> {
    let own = codes.get(index);
    if own == Code::NO_POSITION {
        return Some(true);
    }
    let position =
        game.position_at(index).filter(|position| game.index_of(position) == Some(index))?;
    if !own.is_unfinished() {
        return Some(true);
    }
    if own.is_undecided() {
        let predecessors = game.predecessors(&position)?;
        let indices = predecessors.iter().filter_map(|before| game.index_of(&before.position));
        let moves = indices.filter(|&before| codes.get(before).is_unfinished()).count();
        *sum = sum.wrapping_add(hash_of_moves(game, &position, index, moves as u64));
    }

    let mut best = NOT_LISTED;
    let moves = &game.moves(&position);
    let sampled_move = *moves.get(scaled(hash_of(&index), moves.len()))?;
    let sampled = game.play(&position, sampled_move).position;
    if !has_own_index(game, &sampled) && game.outcome(&sampled) != Some(0) {
        return None;
    }
    for &mv in moves {
        let step = game.play(&position, mv);
        let next_index = game.index_of(&step.position).unwrap_or(usize::MAX);
        let next = codes.get(next_index);
        // Only a game that has ended in a draw has no entry.
        if step.wide_points != 0
            || next == Code::NO_POSITION && game.outcome(&step.position) != Some(0)
        {
            return None;
        }
        if next == Code::NO_POSITION {
            best = best.max(0);
        } else {
            *sum = sum.wrapping_sub(hash_of_moves(game, &step.position, next_index, 1));
            best = best.max(mate::worth(step.again, next.mate()));
        }
    }
    Some(best == own.mate())
}
