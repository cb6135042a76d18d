//! From a case to its answer, or to what is known when there is none.

mod explain;
mod partial;
mod reply;
mod solver;

pub use partial::Partial;
pub use reply::Reply;
pub use solver::{CaseSolver, MAX_TREE_NODES, Settings, Watcher};
