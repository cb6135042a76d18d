//! Checks that every game runs in its own tests. They panic on a fault, and all are seeded.

mod audit;
mod forms;
mod limits;
mod playing;
mod programs;
mod searching;

use std::io::{Cursor, Read};

pub use audit::{audit, check_all, check_endings};
pub use forms::{damaged_input_is_survived, forms_read_back, generated_input_is_valid};
pub use limits::{limits_hold, unproven_lines_are_true};
pub use playing::{explanations_are_true, play_keeps_the_value, solver_plays};
pub use programs::{Output, Solution, refusals, run, solves_testdata, validation};
pub use searching::{algorithms_agree, answers, deep_values_agree, hints_hold};

use crate::cases::Cases;
use crate::commands::generate::Generator;
use crate::{Fault, Input, Program};

/// The first case of `input`, in which `/` stands for a line end.
pub fn case<P: Program>(problem: &P, input: &str) -> P::Case {
    read_all(problem, Cursor::new(input.replace('/', "\n"))).expect("good input").remove(0)
}

/// Uniformly random cases with `moves_left` or one more.
pub fn random_cases<P: Program>(problem: &P, moves_left: u32, count: usize) -> Vec<P::Case> {
    let range = Some(moves_left..=moves_left + 1);
    let mut generator = Generator::new(problem, moves_left.into(), range, true).expect("a range");
    (0..count).map(|_| generator.case().expect("a case")).collect()
}

fn read_all<P: Program>(problem: &P, bytes: impl Read + 'static) -> Result<Vec<P::Case>, Fault> {
    let mut cases = Cases::new(problem, Input::new("test", bytes), true);
    std::iter::from_fn(|| cases.next().transpose()).collect()
}
