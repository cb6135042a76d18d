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

mod backwards;
mod graph;
mod indexed;
mod listing;
mod mate;
mod mate_search;
mod memory;
mod stored;
mod values;
mod walk;

pub(crate) use indexed::{Threads, has_room_for_index, solve_by_index};
pub(crate) use listing::Listing;
pub(crate) use mate::Wins;
pub(crate) use mate_search::{MateSearch, MateTable};
pub use stored::{Census, TableError, table_label};
pub use values::{Tabulation, Value};
pub(crate) use walk::has_cycle;
