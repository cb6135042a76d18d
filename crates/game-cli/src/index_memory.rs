//! Checks in advance whether an array with an entry for each of a game's position indices (see `Game::index_of`) fits
//! in the memory cap.

use game_shell::erased::{Position, Rules};
use search::{Endless, MAX_SCORE, bytes_for_every_index};

/// The maximum number of indices that the solver supports, regardless of memory.
const MOST_INDICES: usize = MAX_SCORE as usize;
/// The size of an entry in a game without cycles: a 64-bit value.
const BYTES_FOR_A_VALUE: usize = 8;
/// The size of an entry in a game where endless play has an infinite value. The entry also stores the number of moves
/// to the end.
const BYTES_FOR_A_VALUE_AND_A_LENGTH: usize = 12;
const MIB: usize = 1 << 20;

/// Returns true if the solver would use retrograde analysis over all indices to solve the unfinished `position`.
pub(crate) fn uses_retrograde_analysis(rules: &Rules, position: &Position) -> bool {
    rules.endless_play(position) == Some(Endless::Draw) && rules.predecessors(position).is_some()
}

/// Returns a message if `memory` bytes are not enough for an entry for each index. `position` must be unfinished, and
/// is used to find out which kind of entry the game needs.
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
