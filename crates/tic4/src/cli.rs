//! The entry point of the `tic4` program. The commands themselves are shared with the other games, and are implemented
//! in the `judge` and `game-terminal` crates.

use std::process::ExitCode;

use judge::cli::{ContestProgram, certifier};

use crate::options::Options;
use crate::problem::SearchForm;

/// The commands that read a position from the input and search it. Only these commands accept `--to-move` and
/// `--cells`.
const READERS: &[&str] =
    &["solve", "prove", "split", "explain", "tree", "compare", "play", "grade"];

/// Runs the `tic4` program with this process's arguments, and returns its exit status. This is the crate's only
/// stable item.
pub fn run() -> ExitCode {
    let program = ContestProgram {
        version: env!("CARGO_PKG_VERSION"),
        about: "Find the Winning Move (POJ 1568): x's first forced win at 4x4 tic-tac-toe",
        only_for: &[("to_move", READERS), ("cells", READERS)],
        from_options: Options::problem,
        drawing_reader: |options| options.may_suit_a_drawing().then_some(Options::pasted),
        certifier: |problem| match problem.search_form() {
            SearchForm::Narrow(problem) => certifier(problem),
            SearchForm::Wide(problem) => certifier(problem),
        },
    };
    program.run()
}
