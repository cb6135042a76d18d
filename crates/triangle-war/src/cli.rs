//! The program's name and its own options.

use std::process::ExitCode;

use judge::cli::{ContestProgram, certifier, size_up_to};

use crate::lattice::MAX_SIZE;
use crate::problem::TriangleWar;

#[derive(clap::Args)]
struct Options {
    /// Triangles along each side, 1 to 5
    #[arg(long, value_name = "N", default_value = "3", value_parser = size_up_to::<MAX_SIZE>)]
    size: u8,
    /// Write the block form, as ZOJ and UVa do
    #[arg(long)]
    blocks: bool,
}

/// Runs the program with this process's arguments. The rules themselves are not a public API.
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
