//! The command-line arguments of `validate`, `generate` and `stress`, the commands that only contest programs have.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand, value_parser};
use game_terminal::args::values::{range, time, written_path};

#[derive(Subcommand)]
pub(crate) enum ContestCommand {
    /// Check files against the judge's exact format and limits
    Validate(Validate),
    /// Write random legal judge input, or a whole set of tests
    Generate(Generate),
    /// Test your own solution, and find a small input on which it fails
    Stress(Stress),
}

#[derive(Args)]
pub(crate) struct Validate {
    /// Files, or folders of NAME.in files; with no FILE or `-`, read standard input
    #[arg(value_name = "FILE")]
    pub paths: Vec<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Generate {
    /// Write a set of tests to this folder, as NAME.in and NAME.out
    #[arg(long, value_name = "DIR", value_parser = written_path(), conflicts_with = "uniform")]
    pub tests: Option<PathBuf>,
    /// How the set of tests is laid out
    #[arg(long, value_enum, default_value = "plain", requires = "tests")]
    pub layout: Layout,
    /// The number of cases; with --tests, the number in each file
    #[arg(long, value_name = "N", default_value = "10")]
    pub count: u64,
    /// The same seed gives the same cases [default: a new seed, shown on standard error]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many moves a case has left, as 6 or 4-10 [default: the judge's range]
    #[arg(long, value_name = "RANGE", value_parser = range)]
    pub moves_left: Option<RangeInclusive<u32>>,
    /// Pick cases purely at random, without favouring those that tend to expose bugs
    #[arg(long)]
    pub uniform: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Layout {
    /// NAME.in and NAME.out
    Plain,
    /// The test data and input validator of a Kattis problem package
    Kattis,
}

#[derive(Args)]
pub struct Stress {
    /// How many random input files to try, with ten cases in each
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), default_value = "100")]
    pub rounds: u64,
    /// The same seed gives the same cases [default: a new seed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many moves a case has left, as 6 or 4-10 [default: the judge's range]
    #[arg(long, value_name = "RANGE", value_parser = range)]
    pub moves_left: Option<RangeInclusive<u32>>,
    /// Run the NAME.in files in this folder and its subfolders, instead of random input
    #[arg(long, value_name = "DIR", conflicts_with_all = ["rounds", "seed", "moves_left"])]
    pub tests: Option<PathBuf>,
    /// Accept output that differs only in whitespace
    #[arg(long)]
    pub ignore_spaces: bool,
    /// The wall time allowed for one file [default: the judge's limit, as CPU time]
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub timeout: Option<Duration>,
    /// Where to save failure.in and failure.out
    #[arg(long, value_name = "DIR", value_parser = written_path(), default_value = ".")]
    pub save: PathBuf,
    /// Your solution and its arguments, run without a shell
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
}
