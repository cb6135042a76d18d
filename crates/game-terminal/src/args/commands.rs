//! The commands that every game has, and their options. Clap turns the doc comments in this file into `--help` text.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Subcommand, ValueEnum, value_parser};
use game_shell::drawing::Order;
use search::Algorithm;

use super::search::{ALGORITHMS, HintedAlgorithm, JournalOption, SearchOptions};
use super::values::{one_of, range, time, written_path};

#[derive(Subcommand)]
pub enum Command {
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
    /// Play every possible game against your bot, and show its mistakes
    Grade(Grade),
    /// Split a long solve into jobs for GNU parallel or Slurm
    Split(Split),
    /// Run one job from `split`, and print its results as journal lines
    #[command(mut_arg("threads", |arg| arg.help("The most threads to search on [default: 1]")))]
    Work(Work),
}

#[derive(Args)]
pub struct File {
    /// The input file; if it is omitted or `-`, standard input is read
    #[arg(value_name = "FILE")]
    path: Option<PathBuf>,
}

impl File {
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub file: File,
    /// How to search
    #[arg(long, value_name = "NAME", value_parser = one_of(&ALGORITHMS), default_value = "tuned")]
    pub algorithm: Algorithm,
    /// Look only N moves ahead, and estimate from there
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    #[arg(conflicts_with_all = ["algorithm", "journal"])]
    pub depth: Option<u32>,
    /// Report nodes, cut-offs, table hits and time on standard error
    #[arg(long)]
    pub stats: bool,
    /// Print `invalid` for a case that is not legal, and answer the rest
    #[arg(long)]
    pub keep_going: bool,
    /// Print one JSON object per case
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub journal: JournalOption,
    #[command(flatten)]
    pub limits: SearchOptions,
}

#[derive(Args)]
pub struct Prove {
    #[command(flatten)]
    pub file: File,
    /// Where to write the certificate
    #[arg(long, value_name = "FILE", value_parser = written_path())]
    pub output: PathBuf,
    #[command(flatten)]
    pub search: HintedAlgorithm,
    #[command(flatten)]
    pub journal: JournalOption,
    #[command(flatten)]
    pub limits: SearchOptions,
}

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    pub report: Report,
    #[command(flatten)]
    pub search: HintedAlgorithm,
    #[command(flatten)]
    pub journal: JournalOption,
}

#[derive(Args)]
pub struct Split {
    #[command(flatten)]
    pub file: File,
    /// The file that records what is proven so far; created if missing
    #[arg(long, value_name = "FILE", value_parser = written_path())]
    pub journal: PathBuf,
    /// Make N jobs in total, or fewer if little work is left
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000), default_value = "16")]
    pub jobs: u32,
    #[command(flatten)]
    pub limits: SearchOptions,
}

#[derive(Args)]
pub struct Work {
    /// A line printed by `split`, which includes the game's options and the position
    pub job: OsString,
    #[command(flatten)]
    pub search: HintedAlgorithm,
    #[command(flatten)]
    pub limits: SearchOptions,
}

#[derive(Args)]
pub struct Report {
    #[command(flatten)]
    pub file: File,
    /// Show only case N, counting from 1 through the whole file
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub case: Option<u64>,
    /// Play these moves first, as '(0,0)(1,1)' or '2 4, 4 5'
    #[arg(long, value_name = "MOVES")]
    pub after: Option<String>,
    /// Print JSON, one object per line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub limits: SearchOptions,
}

#[derive(Args)]
pub struct Tree {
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
    #[arg(long, value_parser = one_of(&Order::NAMED), default_value = "given")]
    pub order: Order,
    /// How to search
    #[arg(long, value_name = "NAME", value_parser = one_of(&ALGORITHMS), default_value = "alpha-beta")]
    pub algorithm: Algorithm,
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
pub enum Drawing {
    Text,
    Dot,
    Svg,
    Json,
}

#[derive(Args)]
pub struct Start {
    /// Start from a case of this file, not from the empty board
    pub file: Option<PathBuf>,
    /// The case to start from [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), requires = "file")]
    pub case: Option<u64>,
    /// Play these moves first, as '(0,0)(1,1)' or '2 4, 4 5'
    #[arg(long, value_name = "MOVES")]
    pub after: Option<String>,
}

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    pub start: Start,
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
pub struct Grade {
    #[command(flatten)]
    pub start: Start,
    /// The side that your bot plays [default: each side in turn]
    #[arg(id = "grade::side", long = "side", value_name = "NAME")]
    pub side: Option<String>,
    /// Grade only random endings with this many moves left, such as 6 or 4-10
    #[arg(id = "grade::moves_left", long = "moves-left", value_name = "RANGE", value_parser = range)]
    pub moves_left: Option<RangeInclusive<u32>>,
    /// The seed for choosing the random endings
    #[arg(id = "grade::seed", long = "seed", value_name = "N", default_value = "1")]
    pub seed: u64,
    /// Ask about each position N times [default: 20 if the bot is seen to be random]
    #[arg(id = "grade::tries", long = "tries", value_name = "N", value_parser = value_parser!(u16).range(2..=1000))]
    pub tries: Option<u16>,
    /// How positions are sent to the bot [default: moves, or positions if the start is given as text]
    #[arg(id = "grade::send", long = "send", value_name = "FORM", value_enum)]
    pub send: Option<Sent>,
    /// The wall time limit for one run of your bot [default: 1m, plus 10ms per position]
    #[arg(id = "grade::timeout", long = "timeout", value_name = "TIME", value_parser = time)]
    pub timeout: Option<Duration>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub limits: SearchOptions,
    /// Your bot and its arguments. The bot reads one position per line, and prints one move per line
    #[arg(id = "grade::command", value_name = "COMMAND", last = true, required = true)]
    pub command: Vec<OsString>,
}

/// The format in which `grade` sends positions to a bot. The choice exists only for a game that the user has written,
/// because each contest game has a fixed format.
#[derive(Clone, Copy, ValueEnum)]
pub enum Sent {
    /// The moves from the start, joined by `; `
    Moves,
    /// The word `position` and the position's text
    Positions,
}
