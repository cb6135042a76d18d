//! Benchmarks the `search` crate on games other than the three contest games, mostly against *peers* (independent
//! solvers). This module also plays matches between our game programs and a Monte Carlo player.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, bail, ensure};

use super::measure::{Measured, contest, ensure_same, run};
use super::{Bench, Input, heading, row};
use crate::workspace::Programs;

/// Games that give the solver only their rules, with no help such as move ordering or bounds. Each entry has the game's
/// name, its arguments for the `rules_only` program, and its published value.
const RULES_ONLY: [(&str, &str, &str); 8] = [
    ("kalah", "4 4", "2"),
    ("kalah", "4 4 reversed", "2"),
    ("kalah", "6 2", "6"),
    ("kalah", "6 2 reversed", "6"),
    ("hex", "4", "1"),
    ("domineering", "6 6", "1"),
    ("othello", "4x6", "16"),
    ("boxes", "3x3", "-3"),
];

/// Games from the research literature. Each entry has a command, its arguments and the published answer. The command
/// `rules_only winner` answers 1 if the first player wins.
const RESEARCH: [(&str, &str, &str); 10] = [
    ("rules_only winner", "domineering 6 7", "1"),
    ("rules_only ours", "domineering 6 7", "1"),
    ("rules_only winner", "cram 5 6", "1"),
    ("rules_only winner", "hex 5", "1"),
    ("rules_only ours", "kalah 6 3", "2"),
    ("rules_only endings", "kalah 6 3", "2"),
    ("cram", "4 7", "3"),
    ("cram", "5 6", "2"),
    ("cram", "5 7", "1"),
    ("cram", "6 6", "0"),
];

/// The number of games in a match, and each side's time per move in milliseconds.
const MATCH: &str = "40 100";
const MATCHES: [(&str, &str); 4] =
    [("stake-claim", "6"), ("triangle-war", "5"), ("stake-claim", "8"), ("tic4", "8x8")];

impl Bench {
    /// Plays matches between our game programs and the Monte Carlo player. A match uses only one core, because only one
    /// player thinks at a time. Two matches can therefore run in parallel on two cores.
    pub(super) fn sparring(&self) -> Result<()> {
        let partner = Programs::peers(&["sparring"])?;
        println!("\nPlay against Monte Carlo search with RAVE: 40 games, 100 ms a move each");
        println!("{:38} {:>5} {:>6} {:>5} {:>7}", "", "won", "drawn", "lost", "points");
        for pair in MATCHES.chunks(2) {
            let start = |&(game, size): &(&str, &str)| {
                let mut command = partner.command("sparring");
                command.arg(self.programs.path(game)).args([game, size]).args(MATCH.split(' '));
                command.stdout(Stdio::piped()).spawn()
            };
            let running = pair.iter().map(start).collect::<Result<Vec<_>, _>>()?;
            for ((game, size), running) in pair.iter().zip(running) {
                let counts = String::from_utf8(running.wait_with_output()?.stdout)?;
                let counts: Vec<f64> = counts.split_whitespace().flat_map(str::parse).collect();
                let [won, drawn, lost, ..] = counts[..] else {
                    bail!("the match of {game} failed")
                };
                let points = 100.0 * (won + drawn / 2.0) / (won + drawn + lost);
                println!(
                    "{:38} {won:>5} {drawn:>6} {lost:>5} {points:>6.0}%",
                    format!("{game} --size {size}")
                );
            }
        }
        Ok(())
    }

    pub(super) fn rules_only(&self) -> Result<()> {
        let programs = Programs::peers(&["rules_only"])?;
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

    pub(super) fn research(&self, unit: f64) -> Result<()> {
        let programs = Programs::build(&[
            "--package=xtask",
            "--features=xtask/peers",
            "--example=rules_only",
            "--package=search",
            "--example=cram",
        ])?;
        heading(
            "Research games: CPU time of one run, by the rules alone or as a sum",
            &format!("{:>10}", "in U"),
        );
        for (program, what, answer) in RESEARCH {
            let mut command = programs.command(&format!("{program} {what}"));
            let input = self.write(program, &Input::Text(""))?;
            let ours = run(&mut command, &input, self.scratch.join("first.out"))?;
            ensure!(
                fs::read_to_string(&ours.output)?.split_whitespace().next() == Some(answer),
                "{program} {what} is not {answer}"
            );
            row(program, what, &ours, ours.cpu, &format!("{:>10.2}", ours.cpu / unit));
        }
        Ok(())
    }

    pub(super) fn connect_four(&self, folder: &Path) -> Result<()> {
        let ours = Programs::build(&["--package=search", "--example=connect_four"])?;
        let peer = Programs::peers(&["connect_four_peer"])?;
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

/// Returns the `NAME.txt` files in `folder` and its subfolders.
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

pub(super) fn share_heading(title: &str) {
    heading(title, &format!("{:>10} {:>8}", "peer", "share"));
}

pub(super) fn share_row(game: &str, what: &str, ours: &Measured, peer: &Measured) {
    row(game, what, ours, ours.cpu, &format!("{:>9.3}s {:>8.2}", peer.cpu, ours.cpu / peer.cpu));
}
