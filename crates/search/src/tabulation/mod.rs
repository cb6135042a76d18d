//! Tabulation: computing the value of every position, for games that are long, have a wide range of scores, or repeat.
//!
//! If positions cannot repeat, one depth-first traversal is enough. The `walk` module computes each position's value
//! from the values of the positions after its moves.
//!
//! A depth-first search cannot solve a game that repeats. If the search treats a repetition as a draw, then a
//! position's result depends on the path that led to it. The transposition table would reuse that result on other
//! paths, where it is wrong. Such games are solved by *retrograde analysis*, which works backwards from the finished
//! positions. The analysis needs each position's predecessors, and there are two ways to get them:
//!
//! | The game implements | Source of the predecessors |
//! | --- | --- |
//! | Only the rules | The `listing` module records every move in a graph, which `backwards` follows in reverse |
//! | `position_at` and `predecessors` | The `indexed` module calls those two methods, and stores no moves |
//!
//! A forced win within a few moves does not need retrograde analysis. The `mate_search` module finds such a win with a
//! depth-limited search.
//!
//! The traversal and both kinds of retrograde analysis produce a `Tabulation`. These modules implement that type:
//!
//! - `values` defines the type and its look-up methods.
//! - `numbering` maps each position to a number.
//! - `entries` stores a result for each number.
//! - `verify` checks a tabulation against the rules, in case the game's `index_of` or `predecessors` is wrong.
//! - `stored` defines the file format.
//!
//! Functions that only some games need are marked `#[inline]`, even if they are large. The compiler then sees such a
//! function together with the condition that guards its call. If the game does not repeat or has no index, the compiler
//! can discard the unused function early, which shortens the build.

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
pub(crate) use verify::{Misfit, matches_representative, representative};
pub(crate) use walk::has_cycle;
pub(crate) use workers::{Threads, Workers};
