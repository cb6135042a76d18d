//! Shared checks that each contest game calls from its own tests. A check panics if it fails. All randomness is
//! seeded, so failures are reproducible.
//!
//! **This crate is internal,** and is only used as a dev-dependency.

mod audit;
mod cases;
mod forms;
mod journals;
mod limits;
mod plain;
mod playing;
mod programs;
mod searching;
mod solving;

pub use audit::{audit, check_all, check_endings};
pub use cases::{Tested, case, random_cases};
pub use forms::{damaged_input_is_survived, forms_read_back, generated_input_is_valid};
pub use journals::{
    damaged_journals_keep_the_answer, jobs_reach_the_answer, resumed_runs_keep_what_was_reported,
    slices_reach_the_answer, stored_journal_is_read,
};
pub use limits::{limits_hold, unproven_lines_are_true};
pub use plain::Paired;
pub use playing::{explanations_are_true, play_keeps_the_value, solver_plays};
pub use programs::{
    Output, Solution, refusals, run, solves_testdata, stray_words_are_blamed, validation,
};
pub use searching::{algorithms_agree, answers, deep_values_agree, hints_hold};
pub use solving::explained;
