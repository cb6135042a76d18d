//! The pass over every position, for games that are long, have wide scores, or repeat.
//!
//! If no position can come back, `walk` values each as it leaves it, depth first, and that is all.
//!
//! A depth-first search cannot solve a game that repeats. If it calls a repetition a draw, a position's result depends
//! on the way there, and the table then hands that result to other ways for which it is wrong. So those games are solved
//! backwards from their ends, which is called retrograde analysis. It has to know which positions lead to each:
//!
//! | The game gives | So |
//! | --- | --- |
//! | Only its rules | `listing` records every move in a `graph`, and `backwards` follows them the other way |
//! | `position_at` and `predecessors` | `indexed` asks the game, and stores no move |
//!
//! A win in a few moves needs neither, and `mate_search` finds it by a search to that depth.
//!
//! The result of each is a `Tabulation` (`values`): a `numbering` of the positions, and their `entries`. `verify` checks one
//! that rests on the game's index, and `stored` writes and reads it.
//!
//! The code that only some games need is `#[inline]`, even where a function is large. The compiler then sees it beside the test
//! that guards it, and drops it early for a game that does not repeat or has no index. That shortens those games' builds.

mod backwards;
mod by_key;
mod census;
mod codes;
mod counting;
mod entries;
mod graph;
mod indexed;
mod layer;
mod listing;
mod mate;
mod mate_search;
mod memory;
mod numbering;
mod stored;
mod values;
mod verify;
mod walk;
mod workers;

pub use census::Census;
pub use indexed::bytes_for_every_index;
pub(crate) use indexed::{has_room_for_index, solve_by_index};
pub(crate) use listing::Listing;
pub(crate) use mate::Wins;
pub(crate) use mate_search::{MateSearch, MateTable};
pub use stored::{TableError, table_label};
pub use values::{Tabulation, Value};
pub(crate) use verify::Misfit;
pub(crate) use walk::has_cycle;
pub(crate) use workers::{Threads, Workers};
