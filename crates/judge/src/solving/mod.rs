//! From a case to its answer, or to what is known when there is none.

mod explain;
mod partial;
mod reply;
mod solver;
mod tree;
mod watch;

pub use explain::{Explained, reviewed_json};
pub use partial::Partial;
pub use reply::Reply;
pub use solver::{CaseSolver, Settings};
pub use tree::{MAX_TREE_NODES, TreeOptions, node_json, score_json};
pub use watch::Watcher;
