//! Divides a long solve into *jobs*, which separate processes or machines can work on.
//!
//! A job is a list of *subgoals*. A subgoal is a null-window test that the proof needs: "after these moves, is the
//! value at least this target?"

mod goals;
mod job;
mod planner;

pub use goals::plan;
pub use job::Job;
pub use planner::Plan;
