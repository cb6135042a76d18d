//! From a case to its answer within limits, or to what is proven when the limits are reached first.

mod adjusted;
mod explain;
mod json;
mod reply;
mod settings;
mod solver;
mod tree;
mod watch;

pub use json::{add_reply, explanation_json, node_json, reviewed_json, score_json};
pub use reply::write_reply;
pub use settings::Settings;
pub use solver::CaseSolver;
pub use tree::{MAX_TREE_NODES, TreeOptions};
pub use watch::Watcher;
