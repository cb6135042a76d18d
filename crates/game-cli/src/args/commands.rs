//! The commands and their options.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Subcommand, ValueEnum, value_parser};

use super::search::{JournalOption, Method, SearchOptions, TunedMethod};
use super::values::{range, time, written_path};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Answer the cases as the judge expects (the default)
    Solve(Solve),
    /// Answer the cases, and write a certificate that proof-check can check
    Prove(Prove),
    /// Show the board, every move's value and the main line
    Explain(Explain),
    /// Draw the search tree with its cut-offs
    Tree(Tree),
    /// Run the six algorithms side by side, each on a budget
    Compare(Report),
    /// Play a game against the solver
    Play(Play),
    /// Print the jobs that would finish a long solve, for GNU parallel or Slurm
    Split(Split),
    /// Do one such job, and print its journal lines
    #[command(mut_arg("threads", |arg| arg.help("The most threads to search on [default: 1]")))]
    Work(Work),
    /// Hold files to the judge's exact format and limits
    Validate(Validate),
    /// Write random legal judge input, or a whole set of tests
    Generate(Generate),
    /// Test your own solution, and shrink the case that it fails
    Stress(Stress),
}

impl Command {
    pub fn limits(&self) -> Option<&SearchOptions> {
        match self {
            Self::Solve(Solve { limits, .. })
            | Self::Prove(Prove { limits, .. })
            | Self::Explain(Explain { report: Report { limits, .. }, .. })
            | Self::Tree(Tree { limits, .. })
            | Self::Compare(Report { limits, .. })
            | Self::Play(Play { limits, .. })
            | Self::Work(Work { limits, .. }) => Some(limits),
            Self::Split(_) | Self::Validate(_) | Self::Generate(_) | Self::Stress(_) => None,
        }
    }
}

#[derive(Args)]
pub(crate) struct File {
    /// The input; none or `-` means standard input
    #[arg(value_name = "FILE")]
    path: Option<PathBuf>,
}

impl File {
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }
}

#[derive(Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    pub file: File,
    /// How to search
    #[arg(long, value_enum, value_name = "NAME", default_value = "tuned")]
    pub algorithm: Method,
    /// Look only N moves ahead, and estimate from there
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    #[arg(conflicts_with_all = ["algorithm", "journal"])]
    pub depth: Option<u32>,
    /// Report nodes, cut-offs, table hits and time on standard error
    #[arg(long)]
    pub stats: bool,
    /// Print one JSON object a case
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub journal: JournalOption,
    #[command(flatten)]
    pub limits: SearchOptions,
}

#[derive(Args)]
pub(crate) struct Prove {
    #[command(flatten)]
    pub file: File,
    /// Where to write the certificate
    #[arg(long, value_name = "FILE", value_parser = written_path())]
    pub output: PathBuf,
    #[command(flatten)]
    pub algorithm: TunedMethod,
    #[command(flatten)]
    pub journal: JournalOption,
    #[command(flatten)]
    pub limits: SearchOptions,
}

#[derive(Args)]
pub(crate) struct Explain {
    #[command(flatten)]
    pub report: Report,
    #[command(flatten)]
    pub algorithm: TunedMethod,
    #[command(flatten)]
    pub journal: JournalOption,
}

#[derive(Args)]
pub(crate) struct Split {
    #[command(flatten)]
    pub file: File,
    /// What is proven so far; it is made if it is missing
    #[arg(long, value_name = "FILE", value_parser = written_path())]
    pub journal: PathBuf,
    /// Divide until there are at least N jobs
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000), default_value = "16")]
    pub jobs: u32,
}

#[derive(Args)]
pub(crate) struct Work {
    /// A line that `split` printed; it holds the options and the position
    pub job: OsString,
    #[command(flatten)]
    pub algorithm: TunedMethod,
    #[command(flatten)]
    pub limits: SearchOptions,
}

#[derive(Args)]
pub(crate) struct Report {
    #[command(flatten)]
    pub file: File,
    /// Only case N, counting from 1 through the whole file
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub case: Option<u64>,
    /// Play these moves first, as '(0,0)(1,1)' or '2 4, 4 5'
    #[arg(long, value_name = "MOVES")]
    pub after: Option<String>,
    /// Print JSON, one object a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub limits: SearchOptions,
}

#[derive(Args)]
pub(crate) struct Tree {
    #[command(flatten)]
    pub file: File,
    /// The case to draw, counting from 1 through the whole file
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), default_value = "1")]
    pub case: u64,
    /// Play these moves first, as '(0,0)(1,1)' or '2 4, 4 5'
    #[arg(long, value_name = "MOVES")]
    pub after: Option<String>,
    /// Search only N moves ahead, and estimate from there
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub depth: Option<u32>,
    /// The order in which moves are tried
    #[arg(long, value_enum, default_value = "given")]
    pub order: MoveOrder,
    /// How to search
    #[arg(long, value_enum, value_name = "NAME", default_value = "alpha-beta")]
    pub algorithm: Method,
    /// Draw N levels below the root; the search goes on below them
    #[arg(long, value_name = "N", default_value = "2")]
    pub levels: usize,
    /// The kind of drawing
    #[arg(long, value_enum, default_value = "text")]
    pub format: Drawing,
    #[command(flatten)]
    pub limits: SearchOptions,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Drawing {
    Text,
    Dot,
    Svg,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum MoveOrder {
    Given,
    Best,
    Worst,
}

#[derive(Args)]
pub(crate) struct Play {
    /// Start from a case of this file, not from the empty board
    pub file: Option<PathBuf>,
    /// The case to start from [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), requires = "file")]
    pub case: Option<u64>,
    /// Play these moves first, as '(0,0)(1,1)' or '2 4, 4 5'
    #[arg(long, value_name = "MOVES")]
    pub after: Option<String>,
    /// Let the solver move first
    #[arg(long)]
    pub second: bool,
    /// Let the solver look only N moves ahead
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub depth: Option<u32>,
    #[command(flatten)]
    pub limits: SearchOptions,
}

#[derive(Args)]
pub(crate) struct Validate {
    /// Files, and folders of NAME.in files; none or `-` means standard input
    #[arg(value_name = "FILE")]
    pub paths: Vec<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Generate {
    /// Write a set of tests there, as NAME.in and NAME.out
    #[arg(long, value_name = "DIR", value_parser = written_path(), conflicts_with = "uniform")]
    pub tests: Option<PathBuf>,
    /// How many cases; with --tests, in each file
    #[arg(long, value_name = "N", default_value = "10")]
    pub count: u64,
    /// The same seed gives the same cases [default: a new one, shown on standard error]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many moves a case has left, as 6 or 4-10 [default: the judge's range]
    #[arg(long, value_name = "RANGE", value_parser = range)]
    pub moves_left: Option<RangeInclusive<u32>>,
    /// Only plain random cases, with no extra share of tricky ones
    #[arg(long)]
    pub uniform: bool,
}

#[derive(Args)]
pub(crate) struct Stress {
    /// How many files of ten cases to try
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), default_value = "100")]
    pub rounds: u64,
    /// The same seed gives the same cases [default: a new one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many moves a case has left, as 6 or 4-10 [default: the judge's range]
    #[arg(long, value_name = "RANGE", value_parser = range)]
    pub moves_left: Option<RangeInclusive<u32>>,
    /// Run the NAME.in files in and below this folder, in place of random ones
    #[arg(long, value_name = "DIR", conflicts_with_all = ["rounds", "seed", "moves_left"])]
    pub tests: Option<PathBuf>,
    /// Forgive output that differs only in blanks and line ends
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
