//! The program's name and its own options.

use game_cli::{Program, size_up_to};

use crate::problem::StakeClaim;
use crate::rules::MAX_SIDE;

#[derive(clap::Args)]
pub struct Options {
    /// The side of the board, 1 to 8 [default: 4 for play, and otherwise any]
    #[arg(long, value_name = "N", value_parser = size_up_to::<MAX_SIDE>)]
    size: Option<u8>,
}

impl Program for StakeClaim {
    type Options = Options;

    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const ABOUT: &str =
        "Stake Your Claim (POJ 3317): the best move, and its score with perfect play";
    const ONLY_FOR: &[(&str, &[&str])] = &[("size", &["generate", "play", "stress"])];

    fn from_options(options: &Options) -> Result<Self, String> {
        Ok(Self { side: options.size })
    }
}
