//! Estimates the heap memory that a position owns. The search counts this memory against the memory cap, for each
//! position on its current line of play.
//!
//! If a game's positions and keys own no heap memory, these functions always return 0, and the compiler removes the
//! counting.

use std::mem::needs_drop;

use super::rules::Game;
use crate::heap::heap_bytes;

/// Returns the heap bytes of an unfinished position. If the game does not implement [`Game::heap_bytes`], assumes that
/// the position owns as many heap bytes as its key.
#[inline(always)]
pub(crate) fn position_bytes<G: Game>(game: &G, position: &G::Position) -> usize {
    if !needs_drop::<G::Position>() {
        return 0;
    }
    game.heap_bytes(position).unwrap_or_else(|| heap_bytes(&game.key(position)))
}

/// Returns the heap bytes of an unfinished position and its `key` together.
#[inline(always)]
pub(crate) fn position_and_key_bytes<G: Game>(
    game: &G,
    position: &G::Position,
    key: &G::Key,
) -> usize {
    let key_bytes = heap_bytes(key);
    if !needs_drop::<G::Position>() {
        return key_bytes;
    }
    key_bytes + game.heap_bytes(position).unwrap_or(key_bytes)
}
