//! Checks in advance whether a game's table of values fits in the memory cap.
//!
//! A game can give each position a number, its *index* (see `Game::index_of`). The solver then stores the values in an
//! array that has one entry for each index.

use game_shell::erased::{Position, Rules};
use search::{Endless, MAX_SCORE, bytes_for_every_index};

/// The maximum number of indices that the solver supports, regardless of memory.
const MOST_INDICES: usize = MAX_SCORE as usize;
/// The size of an entry in a game without cycles: a 64-bit value.
const BYTES_FOR_A_VALUE: usize = 8;
/// The size of an entry in a game with `Endless::Win` or `Endless::Loss`. Such an entry stores a value, and also the
/// number of moves until the game ends.
const BYTES_FOR_A_VALUE_AND_A_LENGTH: usize = 12;
const MIB: usize = 1 << 20;

/// Returns true if the solver would solve `position` by retrograde analysis: working backwards from the finished
/// positions, with an entry for every index. `position` must be unfinished.
pub(crate) fn uses_retrograde_analysis(rules: &Rules, position: &Position) -> bool {
    rules.endless_play(position) == Some(Endless::Draw) && rules.predecessors(position).is_some()
}

/// Returns a message for the user if an array with one entry for each index does not fit in `memory` bytes. `position`
/// may be any unfinished position. It is used only to find out which size of entry the game needs.
pub(crate) fn shortage(rules: &Rules, position: &Position, memory: usize) -> Option<String> {
    let count = rules.index_count();
    if count > MOST_INDICES {
        return Some(format!(
            "the game's index has {count} numbers, which is over the limit of {MOST_INDICES} for any --memory"
        ));
    }
    let bytes = match rules.endless_play(position) {
        Some(Endless::Draw) => bytes_for_every_index(rules),
        Some(_) => count.saturating_mul(BYTES_FOR_A_VALUE_AND_A_LENGTH),
        None => count.saturating_mul(BYTES_FOR_A_VALUE),
    };
    // The solver reserves 1/16 of its memory for other uses, so the total must be 16/15 of `bytes`.
    let needed = bytes.saturating_add(bytes / 15);
    (needed > memory).then(|| {
        format!(
            "the game's index needs at least {} MiB, and --memory leaves it {:.1} MiB",
            needed.div_ceil(MIB),
            memory as f64 / MIB as f64
        )
    })
}
