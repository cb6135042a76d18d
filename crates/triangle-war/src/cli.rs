//! The program's name and its own options.

use game_cli::{Program, size_up_to};

use crate::lattice::MAX_SIZE;
use crate::problem::TriangleWar;

#[derive(clap::Args)]
pub struct Options {
    /// Triangles along each side, 1 to 5
    #[arg(long, value_name = "N", default_value = "3", value_parser = size_up_to::<MAX_SIZE>)]
    size: u8,
    /// Write the block form, as ZOJ and UVa do
    #[arg(long)]
    blocks: bool,
}

impl Program for TriangleWar {
    type Options = Options;

    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const ABOUT: &str = "Triangle War (POJ 1085): who wins from here with perfect play";
    const ONLY_FOR: &[(&str, &[&str])] = &[("blocks", &["generate", "stress"])];

    fn from_options(options: &Options) -> Result<Self, String> {
        Ok(Self::new(options.size, options.blocks))
    }
}
