//! The options shared by all the commands that run a search.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, value_parser};
use game_shell::problem::AnyProblem;
use game_shell::solving::Settings;
use search::{Algorithm, Budget};

use super::values::{one_of, size, time, written_path};
use crate::console::Console;

#[derive(Args)]
pub struct SearchOptions {
    /// The most threads to search on [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The memory limit for all the search's tables together
    #[arg(long, value_name = "SIZE", value_parser = size, default_value = "1GiB")]
    memory: usize,
    /// The time limit for each case, such as 2s or 500ms
    #[arg(long, value_name = "TIME", value_parser = time)]
    time_limit: Option<Duration>,
    /// The maximum number of nodes to search for each case
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// Report progress on standard error, even if it is not a terminal
    #[arg(long)]
    progress: bool,
}

impl SearchOptions {
    /// Builds the search settings for `problem` from these options.
    pub fn settings(
        &self,
        problem: &dyn AnyProblem,
        algorithm: Algorithm,
        console: &Console,
    ) -> Settings {
        let resources = problem.resources();
        let mut budget = Budget::unlimited().cancel_flag(Arc::clone(&console.interrupt.flag));
        if let Some(time) = self.time_limit {
            budget = budget.time(time);
        }
        if let Some(nodes) = self.node_limit {
            budget = budget.nodes(nodes);
        }
        if resources.has_slow_nodes {
            budget = budget.slow_nodes();
        }
        Settings {
            algorithm,
            threads: self.useful_threads().min(resources.most_threads),
            memory: (self.memory as f64 * resources.search_memory_share) as usize,
            budget,
            watcher: console.watcher.clone(),
            journal: None,
        }
    }

    /// Returns the number of threads to use. `--threads` is capped at `max(cores, 2)`, because extra threads would only
    /// compete for time and memory.
    fn useful_threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        match self.threads.map(usize::from) {
            None => cores(),
            Some(few @ ..=2) => few,
            Some(wanted) => wanted.min(cores().max(2)),
        }
    }
}

/// The algorithms, each paired with its name on the command line. Only the last two use the game's *hints*: the value
/// bounds and move ordering that a game can provide to speed up the search.
pub const ALGORITHMS: [(&str, Algorithm); 6] = [
    ("minimax", Algorithm::Minimax),
    ("alpha-beta", Algorithm::AlphaBeta),
    ("memo", Algorithm::Memo),
    ("alpha-beta-memo", Algorithm::AlphaBetaMemo),
    ("tuned", Algorithm::Tuned),
    ("proof-number", Algorithm::ProofNumber),
];

pub fn name_of(algorithm: Algorithm) -> &'static str {
    ALGORITHMS.iter().find(|named| named.1 == algorithm).map_or("", |named| named.0)
}

/// The `--algorithm` option of the commands that support only `tuned` and `proof-number`.
#[derive(Args)]
pub struct HintedAlgorithm {
    /// How to search
    #[arg(long, value_name = "NAME", value_parser = one_of(&ALGORITHMS[4..]), default_value = "tuned")]
    pub algorithm: Algorithm,
}

#[derive(Args)]
pub struct JournalOption {
    /// Resume from this file, and save results in it that took long to prove
    #[arg(long, value_name = "FILE", value_parser = written_path())]
    journal: Option<PathBuf>,
}

impl JournalOption {
    pub fn path(&self) -> Option<&Path> {
        self.journal.as_deref()
    }
}

/// Returns `budget` unchanged if the user has set a time or node limit. Otherwise returns `budget` with a node limit of
/// `nodes`.
pub fn limited(budget: Budget, nodes: u64) -> Budget {
    if budget.is_limited() { budget } else { budget.nodes(nodes) }
}
