//! `stress`: runs a user's solution on random files or a folder of tests, and shrinks the failure.

mod diagnosis;
mod folder;
mod referee;
mod report;
mod rounds;
mod save;
mod shrink;
mod verdict;

use game_terminal::console::Console;
use game_terminal::failure::Outcome;

pub use self::referee::Referee;
pub use self::report::describe;
use crate::Contest;
pub use crate::cli::args::Stress;

pub(super) fn run<P: Contest>(problem: &P, args: &Stress, console: &Console) -> Outcome {
    console.interrupt.catch_all();
    let referee = &mut Referee::new(problem, args, console);
    match &args.tests {
        Some(folder) => folder::run(referee, folder),
        None => rounds::run(referee),
    }
}
