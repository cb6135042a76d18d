//! The command line.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::error::{ContextKind, ErrorKind};
use clap::parser::ValueSource;
use clap::{Args, FromArgMatches, Subcommand, ValueEnum, value_parser};
use search::Algorithm;

use crate::failure::Failure;
use crate::session::Settings;
use crate::style::visible;
use crate::{Format, listed};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Answer the cases as the judge expects (the default)
    Solve(Solve),
    /// Show the board, every move's value and the best line
    Explain(Report),
    /// Draw the search tree with its cut-offs
    Tree(Tree),
    /// Run the five algorithms side by side, each on a budget
    Compare(Report),
    /// Play a game against the solver
    Play(Play),
    /// Hold a file to the judge's exact format and limits
    Validate(File),
    /// Write random legal judge input
    Generate(Generate),
    /// Test your own solution, and shrink the case that it fails
    Stress(Stress),
}

#[derive(Args)]
pub(crate) struct File {
    /// The input; none or `-` means standard input
    #[arg(value_name = "FILE")]
    pub path: Option<PathBuf>,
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
    #[arg(conflicts_with = "algorithm")]
    pub depth: Option<u32>,
    /// Report nodes, cut-offs, table hits and time on standard error
    #[arg(long)]
    pub stats: bool,
    /// Print one JSON object a case
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub(crate) struct Report {
    #[command(flatten)]
    pub file: File,
    /// Only case N, counting from 1 through the whole file
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub case: Option<u64>,
    /// Print JSON, one object a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub(crate) struct Tree {
    #[command(flatten)]
    pub file: File,
    /// The case to draw, counting from 1 through the whole file
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), default_value = "1")]
    pub case: u64,
    /// How to search
    #[arg(long, value_enum, value_name = "NAME", default_value = "alpha-beta")]
    pub algorithm: Method,
    /// Draw N levels below the root; the search still goes to the end
    #[arg(long, value_name = "N", default_value = "2")]
    pub levels: usize,
    /// The kind of drawing
    #[arg(long, value_enum, default_value = "text")]
    pub format: Drawing,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Drawing {
    Text,
    Dot,
    Svg,
}

#[derive(Args)]
pub(crate) struct Play {
    /// Start from a case of this file, not from the empty board
    pub file: Option<PathBuf>,
    /// The case to start from [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), requires = "file")]
    pub case: Option<u64>,
    /// Let the solver move first
    #[arg(long)]
    pub second: bool,
    /// Let the solver look only N moves ahead
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub depth: Option<u32>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub(crate) struct Generate {
    /// How many cases
    #[arg(long, value_name = "N", default_value = "10")]
    pub count: u64,
    /// The same seed gives the same cases [default: a new one, shown on standard error]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many moves a case has left, as 6 or 4-10 [default: the judge's range]
    #[arg(long, value_name = "RANGE", value_parser = range)]
    pub moves_left: Option<RangeInclusive<u32>>,
    /// Only plain random cases, with no extra share of telling ones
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
    /// The wall time allowed for one file [default: the judge's]
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub timeout: Option<Duration>,
    /// Where to save failure.in and failure.out
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub save: PathBuf,
    /// Your solution and its arguments, run without a shell
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
}

#[derive(Args)]
pub(crate) struct Limits {
    /// The most threads to search on [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// A cap on all tables together
    #[arg(long, value_name = "SIZE", value_parser = size, default_value = "1GiB")]
    memory: usize,
    /// The time for each case, as 2s or 500ms
    #[arg(long, value_name = "TIME", value_parser = time)]
    time_limit: Option<Duration>,
    /// The nodes for each case
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
}

impl Limits {
    pub fn settings(&self, algorithm: Algorithm) -> Settings {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        // Threads beyond the cores only get in each other's way, and split the memory.
        let threads = match self.threads.map(usize::from) {
            Some(few @ ..=2) => few,
            wanted => wanted.map_or_else(cores, |wanted| wanted.min(cores().max(2))),
        };
        Settings {
            algorithm,
            threads,
            memory: self.memory,
            time: self.time_limit,
            nodes: self.node_limit,
            ..Settings::PLAIN
        }
    }
}

/// An [`Algorithm`] as users name it.
#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Method {
    Minimax,
    AlphaBeta,
    Memo,
    AlphaBetaMemo,
    Tuned,
}

impl Method {
    pub fn algorithm(self) -> Algorithm {
        match self {
            Self::Minimax => Algorithm::Minimax,
            Self::AlphaBeta => Algorithm::AlphaBeta,
            Self::Memo => Algorithm::Memo,
            Self::AlphaBetaMemo => Algorithm::AlphaBetaMemo,
            Self::Tuned => Algorithm::Tuned,
        }
    }

    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
    }
}

/// Reads a board size from 1 to `MOST`, for a game's options.
pub fn size_up_to<const MOST: u8>(text: &str) -> Result<u8, String> {
    (text.parse().ok().filter(|size| (1..=MOST).contains(size)))
        .ok_or(format!("the size is a number from 1 to {MOST}"))
}

fn time(text: &str) -> Result<Duration, &'static str> {
    // `humantime` can panic while it adds terms up, so it gets one at a time.
    let mut has_unit = false;
    let same_term = |a: &u8, b: &u8| {
        has_unit |= a.is_ascii_alphabetic();
        !(b.is_ascii_digit() && std::mem::take(&mut has_unit))
    };
    let sum = text.as_bytes().chunk_by(same_term).try_fold(Duration::ZERO, |sum, term| {
        sum.checked_add(humantime::parse_duration(str::from_utf8(term).ok()?).ok()?)
    });
    sum.filter(|time| !time.is_zero())
        .ok_or("give a time above zero with its unit, such as 2s, 500ms or 20m")
}

fn size(text: &str) -> Result<usize, &'static str> {
    let size: bytesize::ByteSize = text.parse().map_err(|_| "give a size such as 64MiB or 2GiB")?;
    Ok(size.as_u64().try_into().unwrap_or(usize::MAX))
}

fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    match (least.parse(), most.parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        _ => Err("give one number such as 6, or a range from low to high such as 4-10"),
    }
}

const EXIT_STATUS: &str =
    "Exit status: 0 done; 1 bad input, or a failed read or write; 2 wrong usage;
3 a case is left unproven; 4 stress found a fault.";

fn interface<P: Format>() -> clap::Command {
    // Shows each of the game's options under the commands that take it.
    let with_options = |command: clap::Command, name: &str| {
        P::ONLY_FOR.iter().fold(P::Options::augment_args(command), |command, (option, commands)| {
            command.mut_arg(option, |arg| arg.hide(!commands.contains(&name)))
        })
    };
    let help = format!("{}\n\n{EXIT_STATUS}", P::FORMAT);
    let commands = Command::augment_subcommands(clap::Command::new(P::NAME).bin_name(P::NAME))
        .mut_subcommands(|command| {
            let (name, about) = (command.get_name().to_owned(), command.get_about().cloned());
            with_options(command, &name).about(about.unwrap_or_default()).long_about(None)
        });
    with_options(Solve::augment_args(commands), "solve")
        .mut_subcommand("solve", |solve| solve.after_help(&help))
        .version(P::VERSION)
        .about(P::ABOUT)
        .long_about(None)
        .override_usage(format!("{} [COMMAND] [OPTIONS] [FILE]", P::NAME))
        .after_help(help)
        .max_term_width(80)
        .args_conflicts_with_subcommands(true)
}

pub(crate) fn parse<P: Format>() -> Result<(P, Command), Failure> {
    let mut interface = interface::<P>();
    let words: Vec<OsString> = std::env::args_os().collect();
    if let [_, first, rest @ ..] = &words[..]
        && interface.find_subcommand(first).is_none()
        && !matches!(first.to_str(), Some("help" | "--help" | "-h"))
    {
        suggest_command(&interface, Path::new(first))?;
        if let Some(late) = rest.iter().find_map(|word| interface.find_subcommand(word)) {
            let late = late.get_name();
            let fix = format!("put the command first, or write `./{late}` for a file of that name");
            return Err(Failure::Usage(format!("`{late}` is a command; {fix}")));
        }
    }
    let matches = interface.try_get_matches_from_mut(&words).map_err(|error| {
        let error = echoing_safely::<P>(error, &words);
        // Clap takes a second file for a command that comes too late.
        match error.get(ContextKind::InvalidSubcommand) {
            Some(_) if error.kind() == ErrorKind::ArgumentConflict => {
                Failure::Usage("only one FILE can be read at a time".into())
            }
            _ => error.into(),
        }
    })?;
    let (command, name, options) = match matches.subcommand() {
        Some((name, options)) => (Command::from_arg_matches(&matches)?, name, options),
        None => (Command::Solve(Solve::from_arg_matches(&matches)?), "solve", &matches),
    };
    for (option, commands) in P::ONLY_FOR {
        if !commands.contains(&name)
            && options.value_source(option) == Some(ValueSource::CommandLine)
        {
            return Err(Failure::Usage(format!("--{option} is only for {}", listed(*commands))));
        }
    }
    Ok((P::new(&P::Options::from_arg_matches(options)?).map_err(Failure::Usage)?, command))
}

/// Clap quotes the user's words as they are. This gets the same error for words that are safe to show.
fn echoing_safely<P: Format>(error: clap::Error, words: &[OsString]) -> clap::Error {
    let safe: Vec<String> = words.iter().map(|word| visible(&word.to_string_lossy())).collect();
    if safe.iter().zip(words).all(|(safe, word)| **safe == *word.to_string_lossy()) {
        return error;
    }
    interface::<P>()
        .try_get_matches_from(safe)
        .err()
        .unwrap_or_else(|| clap::Error::new(error.kind()))
}

/// A mistyped command would otherwise be taken for a missing file.
fn suggest_command(interface: &clap::Command, word: &Path) -> Result<(), Failure> {
    let typed = word.to_string_lossy();
    let distance = |name: &str| match typed.to_lowercase() {
        start if start.len() > 2 && name.starts_with(&start) => 0,
        whole => strsim::damerau_levenshtein(&whole, name),
    };
    let names = interface.get_subcommands().map(clap::Command::get_name);
    match names.min_by_key(|name| distance(name)).filter(|name| distance(name) <= 2) {
        Some(name) if typed.chars().all(char::is_alphabetic) && !word.exists() => {
            Err(Failure::Usage(format!(
                "there is no command or file `{typed}`; did you mean `{name}`?"
            )))
        }
        _ => Ok(()),
    }
}
