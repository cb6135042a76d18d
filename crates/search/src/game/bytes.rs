//! How much of the heap a search holds for each position on its current line.
//!
//! For a game whose positions and keys own nothing, the compiler sees that these are 0 and leaves the counting out.

use std::mem::needs_drop;

use super::rules::Game;
use crate::heap::heap_bytes;

/// What an unfinished position owns. If the game does not say, it is taken to own as much as its key.
#[inline(always)]
pub(crate) fn position_bytes<G: Game>(game: &G, position: &G::Position) -> usize {
    if !needs_drop::<G::Position>() {
        return 0;
    }
    game.heap_bytes(position).unwrap_or_else(|| heap_bytes(&game.key(position)))
}

/// What an unfinished position and its `key` own together.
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
