//! Solves one case (an input position), explains it, or builds its search tree, within the user's limits. If the
//! search reaches a limit, the result is a report of what was proved so far.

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
