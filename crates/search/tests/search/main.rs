//! Checks the public API against plain minimax, on generated games.

mod agreement;
mod budgets;
mod checking;
mod choosing;
mod graph;
mod journals;
mod line_memory;
mod long;
mod panics;
mod quick_end;
mod quickest;
mod ranking;
mod repeating;
mod rules;
mod small_subtrees;
mod strategies;
mod sums;
mod textbook;
mod threads;
mod trees;
mod turns;
mod verifying;
