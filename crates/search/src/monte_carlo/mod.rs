//! Monte Carlo tree search, for a good move where nothing can be proved in time.
//!
//! Each round walks down a growing tree, by the moves that have done best or been tried least, plays a quick
//! game from there, and credits its result to the moves on the way. There are two refinements:
//!
//! - A move also gets credit for the games in which its player made it later (RAVE). That is a rough guide, but
//!   there is far more of it, so it leads until a move has results of its own.
//! - What the hints and the table have proved is passed up the tree. A move that is proven no better than
//!   another is tried no more.

mod edge;
mod rounds;

pub(crate) use rounds::{Guess, guess};
