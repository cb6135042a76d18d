//! Whether a game's index fits in the memory cap, which is known before any work is done.

use game_shell::erased::{Position, Rules};
use search::{Endless, MAX_SCORE, bytes_for_every_index};

/// The solver numbers no more positions than this, whatever its memory.
const MOST_INDICES: usize = MAX_SCORE as usize;
/// A value in a game that cannot repeat has 64 bits. Where endless play is infinite, it also has a length.
const BYTES_FOR_A_VALUE: usize = 8;
const BYTES_FOR_A_VALUE_AND_A_LENGTH: usize = 12;
const MIB: usize = 1 << 20;

/// Does a search from this unfinished position value every index at once, backwards from the ends?
pub(crate) fn goes_backwards(rules: &Rules, position: &Position) -> bool {
    rules.endless_play(position) == Some(Endless::Draw) && rules.predecessors(position).is_some()
}

/// Why a search with this `memory` cannot hold an entry for each index, if it cannot. The kind of entry is that of the
/// unfinished `position`.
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
    // The solver keeps a sixteenth of its memory for other uses.
    let needed = bytes.saturating_add(bytes / 15);
    (needed > memory).then(|| {
        format!(
            "the game's index needs at least {} MiB, and --memory leaves it {:.1} MiB",
            needed.div_ceil(MIB),
            memory as f64 / MIB as f64
        )
    })
}
