//! Benchmarks the Python package `any_game` against a solver written in ordinary Python. Both solvers use the same
//! Python code for the rules of each game.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::measure::{self, contest};
use super::{Bench, Input, heading, row};
use crate::workspace::root;

const SCRIPT: &str = "xtask/examples/python_rules.py";

/// The workloads. Each entry has the name of a function in `SCRIPT`, the name to display for the game, and a
/// description of what is solved.
const JOBS: [(&str, &str, &str); 7] = [
    ("wythoff", "wythoff", "all heaps to 100"),
    ("chomp", "chomp", "8x10"),
    ("heaps", "take 1, 3 or 4", "a million heaps"),
    ("grundys_game", "grundy's game", "all heaps to 3,000"),
    ("dots_and_boxes", "dots-and-boxes", "2x3"),
    ("connect_four", "connect-four", "4x5"),
    ("kalah", "kalah", "4 pits of 4"),
];

impl Bench {
    pub(super) fn python(&self) -> Result<()> {
        let python = self.install_package()?;
        let command = |job: &str, way: &str| {
            let mut command = Command::new(&python);
            command.args([SCRIPT, job, way]).current_dir(root());
            command
        };
        let title = "Rules in Python: CPU time of the package, against a memo or alpha-beta in plain Python";
        heading(title, &format!("{:>10} {:>8}", "peer", "share"));
        let nothing = self.write("", &Input::Text(""))?;
        for (job, game, what) in JOBS {
            let both = [command(job, "package"), command(job, "plain")];
            let [ours, peer] = contest(both, &nothing, &self.scratch)?;
            let share = ours.cpu / peer.cpu;
            row(game, what, &ours, ours.cpu, &format!("{:>9.3}s {share:>8.2}", peer.cpu));
        }
        let output = self.scratch.join("first.out");
        let capped = measure::run(&mut command("capped", "package"), &nothing, output)?;
        row("domineering", "5x6, cap of 64 MiB", &capped, capped.cpu, "");
        Ok(())
    }

    /// Installs the package in a virtual environment, as a user would, and returns the path of that environment's
    /// interpreter.
    fn install_package(&self) -> Result<PathBuf> {
        let run = |command: &mut Command| {
            let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
            ensure!(status.success(), "{command:?} failed");
            Ok(())
        };
        let folder = self.scratch.join("python");
        run(Command::new("python3").args(["-m", "venv"]).arg(&folder))?;
        let python = folder.join(if cfg!(windows) { "Scripts/python" } else { "bin/python" });
        let install =
            ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--force-reinstall"];
        run(Command::new(&python).args(install).arg(root().join("crates/python")))?;
        Ok(python)
    }
}
