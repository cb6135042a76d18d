//! Monte Carlo tree search, which finds a good move when the position cannot be solved in time.
//!
//! Each *round* descends a growing tree, choosing moves that have scored well or have seldom been tried. From the leaf,
//! it plays a fast random game, and credits the result to the moves on the path. There are two refinements:
//!
//! - RAVE: a move also gets credit for games in which the same player made it later. These statistics are less accurate
//!   but far more plentiful, so they dominate until a move has many results of its own.
//! - Proven bounds from the game's hints and the transposition table are propagated up the tree. A move that is proven
//!   to be no better than another is not tried again.

mod edge;
mod rounds;

pub(crate) use rounds::{Guess, guess};
