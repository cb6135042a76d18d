//! `stress`: runs a user's solution on random files or a folder of tests, and shrinks the failure.

mod children;
mod diagnosis;
mod folder;
pub mod launcher;
mod process;
mod referee;
mod report;
mod rounds;
mod save;
mod shrink;
mod standard_input;
#[cfg(test)]
mod tests;
mod verdict;

use judge::Contest;

use self::referee::Referee;
use crate::args::Stress;
use crate::console::Console;
use crate::failure::Outcome;

pub(super) fn run<P: Contest>(problem: &P, args: &Stress, console: &Console) -> Outcome {
    console.interrupt.catch_all();
    let referee = &mut Referee::new(problem, args, console);
    match &args.tests {
        Some(folder) => folder::run(referee, folder),
        None => rounds::run(referee),
    }
}
