//! The `audit` task, which tests each game's optimisations by comparing them with plain minimax. It covers the game's
//! transposition table key and its search hints (optional methods that speed up a search, such as `Game::bounds`).
//!
//! The audits are ordinary tests in each game's `audit` module. This task runs them for longer than `cargo test` does.

use std::hash::{BuildHasher, RandomState};
use std::process::{ExitCode, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::workspace::cargo;

#[derive(clap::Args)]
pub struct Options {
    /// About how long to run, not counting the build
    #[arg(long, value_name = "TIME", default_value = "1m")]
    time: humantime::Duration,
    /// The random seed. The same seed gives the same positions [default: a new seed]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Also check all 2^30 positions of Triangle War at size 4, which takes minutes and 1 GiB
    #[arg(long)]
    whole: bool,
}

/// The number of time-limited audits, in all three games together. Each audit gets an equal share of `--time`.
const AUDITS: u32 = 12;

pub fn run(options: &Options) -> Result<ExitCode> {
    let seed = options.seed.unwrap_or_else(|| RandomState::new().hash_one(0) as u32 % 1_000_000);
    let each = Duration::from(options.time) / AUDITS;
    let mut command = cargo();
    command
        .args(["test", "--quiet", "--workspace", "--lib", "--no-fail-fast"])
        .args(["--", "audit::", "--show-output", "--test-threads=1"])
        .args(options.whole.then_some("--include-ignored"))
        .env("AUDIT_SECONDS", each.as_secs_f64().to_string())
        .env("AUDIT_SEED", seed.to_string());
    let output = command.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    let report = String::from_utf8_lossy(&output.stdout);
    if !output.status.success() {
        println!(
            "{report}\nThe audit failed. To reproduce it, use --seed {seed} and at least the same --time."
        );
        return Ok(ExitCode::FAILURE);
    }
    let audited: Vec<&str> = report.lines().filter(|line| line.starts_with("audited ")).collect();
    ensure!(audited.len() >= AUDITS as usize, "some audits did not run:\n{report}");
    println!("{}\nNo fault found with --seed {seed}.", audited.join("\n"));
    Ok(ExitCode::SUCCESS)
}
