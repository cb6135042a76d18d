//! Development tasks, run as `cargo xtask TASK`. The tasks are **internal**, and may change in any release.

mod audit;
mod bench;
mod dist;
mod snapshots;
mod verify;
mod web;
mod workspace;

use std::path::PathBuf;

use clap::Parser;

/// The project's own tasks
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the programs on every NAME.in file, and compare their output with NAME.out and with the snapshots
    Verify {
        /// Folders to check as well as testdata/
        folders: Vec<PathBuf>,
    },
    /// Test each game's optimisations (its transposition table key and search hints) against plain minimax
    Audit(audit::Options),
    /// Time the programs, and compare them with other solvers
    Bench(bench::Options),
    /// Write a .tar.gz of the programs and their manuals, for this platform
    Dist {
        /// The folder to write the archive to
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Build the web page that runs the solvers in a browser
    Web(web::Options),
}

fn main() -> anyhow::Result<std::process::ExitCode> {
    match Task::parse() {
        Task::Verify { folders } => verify::run(&folders),
        Task::Audit(options) => audit::run(&options),
        Task::Bench(options) => bench::run(&options).map(|()| std::process::ExitCode::SUCCESS),
        Task::Dist { folder } => dist::run(&folder).map(|()| std::process::ExitCode::SUCCESS),
        Task::Web(options) => web::run(&options).map(|()| std::process::ExitCode::SUCCESS),
    }
}
