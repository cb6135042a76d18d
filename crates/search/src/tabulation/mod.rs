//! Tabulation: computing the value of every position, for games that are long, have a wide range of scores, or repeat.
//!
//! If positions cannot repeat, one depth-first traversal is enough. `walk` computes each position's value from the
//! values of the positions after its moves.
//!
//! A depth-first search cannot solve a game that repeats. If the search treats a repetition as a draw, then a
//! position's result depends on the path that led to it. The transposition table would reuse that result on other
//! paths, where it is wrong. Such games are solved by *retrograde analysis*, which works backwards from the finished
//! positions. The analysis needs each position's predecessors, and there are two ways to get them:
//!
//! | The game implements | Source of the predecessors |
//! | --- | --- |
//! | Only the rules | `listing` records every move in a `graph`, and `backwards` follows the moves in reverse |
//! | `position_at` and `predecessors` | `indexed` calls those methods, and stores no moves |
//!
//! A forced win within a few moves does not need retrograde analysis. `mate_search` finds it with a depth-limited
//! search.
//!
//! The traversal and both kinds of retrograde analysis produce a `Tabulation`, which is defined in `values`. A
//! tabulation has two parts: a `numbering`, which maps each position to a number, and the `entries`, which store a
//! result for each number. `verify` checks a tabulation that relies on the game's index. `stored` defines the file
//! format.
//!
//! Code that only some games need is marked `#[inline]`, even where a function is large. The compiler then sees that
//! code together with the condition that guards it, and can drop it early for a game that does not repeat or has no
//! index. This shortens the builds of those games.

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
