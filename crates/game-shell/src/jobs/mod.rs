//! Divides a long solve into jobs, which other machines can do.
//!
//! A *subgoal* is one question on the way to a case's answer: after these moves, is the value at least this?

mod goals;
mod job;
mod planner;

pub use goals::plan;
pub use job::Job;
pub use planner::Plan;
