//! `search` on other games, against other solvers.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::measure::{Measured, contest, ensure_same};
use super::{Bench, Input, heading, row};
use crate::workspace::Programs;

/// With their published values.
const RULES_ONLY: [(&str, &str, &str); 8] = [
    ("kalah", "4 4", "2"),
    ("kalah", "4 4 reversed", "2"),
    ("kalah", "6 2", "6"),
    ("kalah", "6 2 reversed", "6"),
    ("hex", "4x4", "1"),
    ("domineering", "6x6", "1"),
    ("othello", "4x6", "16"),
    ("boxes", "3x3", "-3"),
];

impl Bench {
    pub(super) fn rules_only(&self) -> Result<()> {
        let programs = Programs::build(&["--package=xtask", "--example=rules_only"])?;
        share_heading("Rules only: CPU time against a plain MTD(f)");
        for (game, what, value) in RULES_ONLY {
            let commands = ["ours", "peer"]
                .map(|solver| programs.command(&format!("rules_only {solver} {game} {what}")));
            let [ours, peer] =
                contest(commands, &self.write(game, &Input::Text(""))?, &self.scratch)?;
            ensure!(
                fs::read_to_string(&ours.output)?.trim() == value,
                "{game} {what} is not {value}"
            );
            share_row(game, what, &ours, &peer);
        }
        Ok(())
    }

    pub(super) fn connect_four(&self, folder: &Path) -> Result<()> {
        let ours = Programs::build(&["--package=search", "--example=connect_four"])?;
        let peer = Programs::build(&["--package=xtask", "--example=connect_four_peer"])?;
        let sets = sets_in(folder)?;
        ensure!(!sets.is_empty(), "{} has no NAME.txt files", folder.display());
        share_heading("Connect Four: CPU time against connect-four-ai");
        for set in sets {
            let commands = [ours.command("connect_four"), peer.command("connect_four_peer")];
            let [ours, peer] = contest(commands, &set, &self.scratch)?;
            ensure_same(&ours.output, &set)?;
            share_row(
                "connect_four",
                &set.file_stem().unwrap_or_default().to_string_lossy(),
                &ours,
                &peer,
            );
        }
        Ok(())
    }
}

/// The `NAME.txt` files in and below `folder`.
fn sets_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let mut sets = Vec::new();
    for path in entries.flatten().map(|entry| entry.path()) {
        if path.is_dir() {
            sets.extend(sets_in(&path)?);
        } else if path.extension() == Some("txt".as_ref()) {
            sets.push(path);
        }
    }
    sets.sort();
    Ok(sets)
}

fn share_heading(title: &str) {
    heading(title, &format!("{:>10} {:>8}", "peer", "share"));
}

fn share_row(game: &str, what: &str, ours: &Measured, peer: &Measured) {
    row(game, what, ours, ours.cpu, &format!("{:>9.3}s {:>8.2}", peer.cpu, ours.cpu / peer.cpu));
}
