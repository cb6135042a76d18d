//! The program's description, and the commands that take each option.

use game_cli::Program;
use judge::{Drawn, Input, InputError};

use crate::options::Options;
use crate::problem::Tic4;

impl Program for Tic4 {
    type Options = Options;

    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const ABOUT: &str = "Find the Winning Move (POJ 1568): x's first forced win at 4x4 tic-tac-toe";
    const ONLY_FOR: &[(&str, &[&str])] =
        &[("to_move", &["solve", "prove", "split", "explain", "tree", "compare", "play"])];
    const READS_DRAWINGS: bool = true;

    fn from_options(options: &Options) -> Result<Self, String> {
        options.problem()
    }

    fn may_suit_a_drawing(options: &Options) -> bool {
        options.size.is_none() && options.line.is_some_and(|line| (5..=8).contains(&line))
    }

    fn from_drawing(
        options: &Options,
        input: &mut Input,
    ) -> Result<Option<Drawn<Self>>, InputError> {
        options.drawn(input)
    }
}
