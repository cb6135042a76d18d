//! Locates the checkout, and builds and runs its programs.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub const GAMES: [&str; 3] = ["tic4", "triangle-war", "stake-claim"];

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace")
}

/// Returns a `cargo` command that runs in the root of the checkout.
pub fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root());
    command
}

/// The paths of programs that were built in release mode, by program name.
pub struct Programs(HashMap<String, PathBuf>);

impl Programs {
    /// Builds the three games and `proof-check`.
    pub fn games() -> Result<Self> {
        Self::build(
            &GAMES
                .iter()
                .chain(&["proof-check"])
                .map(|name| format!("--package={name}"))
                .collect::<Vec<_>>(),
        )
    }

    /// Builds the `xtask` package's examples that are listed in `names`. These examples are the *peers*, which are the
    /// solvers that the benchmark compares with ours.
    pub fn peers(names: &[&str]) -> Result<Self> {
        let mut targets = vec!["--package=xtask", "--features=peers"];
        targets.extend(names.iter().flat_map(|&name| ["--example", name]));
        Self::build(&targets)
    }

    pub fn build(targets: &[impl AsRef<std::ffi::OsStr>]) -> Result<Self> {
        let output = cargo()
            .args(["build", "--release", "--message-format=json-render-diagnostics"])
            .args(targets)
            .stderr(Stdio::inherit())
            .output()
            .context("cannot run cargo")?;
        ensure!(output.status.success(), "the build failed");
        let program = |line: &str| {
            let message: Value = serde_json::from_str(line).ok()?;
            Some((
                message["target"]["name"].as_str()?.into(),
                message["executable"].as_str()?.into(),
            ))
        };
        Ok(Self(String::from_utf8(output.stdout)?.lines().filter_map(program).collect()))
    }

    pub fn path(&self, name: &str) -> &Path {
        &self.0[name]
    }

    /// Creates a command from `line`, which is a program's name followed by its arguments. The line is split at
    /// whitespace, with no quoting.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(self.path(words.next().unwrap_or_default()));
        command.args(words).current_dir(root()).env("NO_COLOR", "1").env_remove("CLICOLOR_FORCE");
        command
    }
}
