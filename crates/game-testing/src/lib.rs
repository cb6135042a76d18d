//! Checks that every game runs in its own tests. They panic on a fault, and all are seeded.
//!
//! **This crate is internal,** and only a dependency of tests.

mod audit;
mod forms;
mod journals;
mod limits;
mod plain;
mod playing;
mod programs;
mod searching;

use std::fmt::Debug;
use std::io::{Cursor, Read};

pub use audit::{audit, check_all, check_endings};
pub use forms::{damaged_input_is_survived, forms_read_back, generated_input_is_valid};
use game_shell::problem::Case;
use game_shell::solving::{CaseSolver, Settings, explanation_json};
pub use journals::{
    damaged_journals_keep_the_answer, jobs_reach_the_answer, resumed_runs_keep_what_was_reported,
    slices_reach_the_answer, stored_journal_is_read,
};
use judge::{CaseOf, Cases, Contest, Generator, InputError, Position};
pub use limits::{limits_hold, unproven_lines_are_true};
pub use plain::Paired;
pub use playing::{explanations_are_true, play_keeps_the_value, solver_plays};
pub use programs::{
    Output, Solution, refusals, run, solves_testdata, stray_words_are_blamed, validation,
};
use search::Game;
pub use searching::{algorithms_agree, answers, deep_values_agree, hints_hold};
use serde_json::Value;

/// A contest problem whose positions and moves can be shown when a check fails.
pub trait Tested: Contest<Rules: Game<Position: Debug, Move: Debug>> {}

impl<P: Contest<Rules: Game<Position: Debug, Move: Debug>>> Tested for P {}

/// The first case of `input`, in which `/` stands for a line end.
pub fn case<P: Contest>(problem: &P, input: &str) -> Position<P> {
    read_all(problem, Cursor::new(input.replace('/', "\n"))).expect("good input").remove(0).position
}

/// Uniformly random cases with `moves_left` or one more.
pub fn random_cases<P: Contest>(problem: &P, moves_left: u32, count: usize) -> Vec<Position<P>> {
    let range = Some(moves_left..=moves_left + 1);
    let mut generator = Generator::new(problem, moves_left.into(), range, true).expect("a range");
    (0..count).map(|_| generator.case().expect("a case")).collect()
}

fn read_all<P: Contest>(
    problem: &P,
    bytes: impl Read + 'static,
) -> Result<Vec<CaseOf<P>>, InputError> {
    let mut cases = Cases::new(problem, "test", bytes);
    std::iter::from_fn(|| cases.read().transpose()).collect()
}

fn solver<P: Contest>(problem: &P, settings: Settings) -> CaseSolver {
    CaseSolver::new(&problem.erased(), settings)
}

/// The judge's line for the first case of an input, unless a limit is reached.
fn answer_line<P: Contest>(
    problem: &P,
    solver: &mut CaseSolver,
    position: &Position<P>,
) -> Option<String> {
    let case = Case::new(problem.erase(position));
    let reply = solver.reply(&case.position, None).expect("true rules");
    reply.ok().map(|answer| solver.problem.answer_line(&case, &answer))
}

/// What `explain --json` prints.
pub fn explained<P: Contest>(
    problem: &P,
    solver: &mut CaseSolver,
    position: &Position<P>,
) -> Value {
    let position = problem.erase(position);
    let explanation = solver.explain(&position).expect("true rules");
    explanation_json(1, &solver.problem.situation(&position), &explanation)
}
