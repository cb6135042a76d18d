//! From a case to its answer within limits, or to what is proven when the limits are reached first.

mod explain;
mod json;
mod moves;
mod partial;
mod problem;
mod question;
mod reply;
mod settings;
mod solver;
mod tree;
mod watch;

pub use explain::Explained;
pub use json::{NodeJson, ReviewedJson, score_json};
pub use moves::{legal_moves, read_moves};
pub use partial::{Known, Partial};
pub use problem::{Allowance, Case, CaseOf, Move, Position, Problem, Root, Searched};
pub use question::{Answer, AnswerOf, Question};
pub use reply::Reply;
pub use settings::Settings;
pub use solver::CaseSolver;
pub use tree::{MAX_TREE_NODES, TreeOptions};
pub use watch::Watcher;
