//! The `stress` command, which runs a user's solution on random input or on a folder of tests. If the solution fails,
//! the command shrinks the failing input to a small example.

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
