//! Monte Carlo tree search, which finds a good move when the position cannot be solved in time.
//!
//! Each *round* descends a growing tree, choosing moves that have scored well or have seldom been tried. From the leaf,
//! the round plays a fast random game, and credits the result to the moves on the path from the root. There are two
//! refinements:
//!
//! - RAVE (rapid action value estimation): a move also gets credit for games in which the same player made that move at
//!   a later time. These results are less accurate but far more plentiful, so they dominate until the move itself has
//!   been chosen in many rounds.
//! - Proven bounds from `Game::bounds` and the transposition table are propagated up the tree. A move that is proven to
//!   be no better than another is not tried again.

mod edge;
mod rounds;

pub(crate) use rounds::{Guess, guess};
