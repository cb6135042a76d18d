//! The program's entry point, and the command-line options that are specific to Stake Your Claim.

use std::process::ExitCode;

use judge::cli::{ContestProgram, certifier, size_up_to};

use crate::problem::StakeClaim;
use crate::rules::MAX_SIDE;

#[derive(clap::Args)]
struct Options {
    /// The board's side length, 1 to 8 [default: 4 for play, otherwise any size]
    #[arg(long, value_name = "N", value_parser = size_up_to::<MAX_SIDE>)]
    size: Option<u8>,
}

/// Runs the `stake-claim` program on this process's command-line arguments, and returns its exit status.
pub fn run() -> ExitCode {
    let program = ContestProgram {
        version: env!("CARGO_PKG_VERSION"),
        about: "Stake Your Claim (POJ 3317): the best move, and its score with perfect play",
        only_for: &[("size", &["generate", "grade", "play", "stress"])],
        from_options: |options: &Options| Ok(StakeClaim { side: options.size }),
        drawing_reader: |_| None,
        certifier,
    };
    program.run()
}
