//! The public API, held against plain minimax on games that the tests make up.

mod agreement;
mod budgets;
mod checking;
mod graph;
mod panics;
mod rules;
mod strategies;
mod textbook;
mod threads;
mod trees;
mod turns;
