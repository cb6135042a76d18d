//! The program's entry point, and the command-line options that are specific to Triangle War.

use std::process::ExitCode;

use judge::cli::{ContestProgram, certifier, size_up_to};

use crate::lattice::MAX_SIZE;
use crate::problem::TriangleWar;

#[derive(clap::Args)]
struct Options {
    /// The number of triangles along each side of the board, 1 to 5
    #[arg(long, value_name = "N", default_value = "3", value_parser = size_up_to::<MAX_SIZE>)]
    size: u8,
    /// Write the generated games in blocks, as in the input format of the ZOJ and UVa judges
    #[arg(long)]
    blocks: bool,
}

/// Runs the `triangle-war` program on this process's command-line arguments, and returns its exit status.
pub fn run() -> ExitCode {
    let program = ContestProgram {
        version: env!("CARGO_PKG_VERSION"),
        about: "Triangle War (POJ 1085): who wins from here with perfect play",
        only_for: &[("blocks", &["generate", "stress"])],
        from_options: |options: &Options| Ok(TriangleWar::new(options.size, options.blocks)),
        drawing_reader: |_| None,
        certifier,
    };
    program.run()
}
