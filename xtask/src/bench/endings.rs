//! Benchmarks games whose positions can repeat: chess endings and Quixo. The runs measure:
//!
//! - finding a mate that is only a few moves away;
//! - retrograde analysis, both with and without a numbering of the positions (`Game::index_of`);
//! - writing the values of all positions to a file, and reading that file back.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::measure::{contest, run};
use super::peers::share_row;
use super::{Bench, Input, heading, row};
use crate::workspace::Programs;

/// The runs of the example program `endings`. Each run has a description, the program's arguments (separated by `|`),
/// and text that the output must contain.
const RUNS: [(&str, &str, &str); 6] = [
    ("BN, mate in three", "solve|--pieces|BN|--position|w h7 f7 a3 d5", "value 1"),
    ("QRB, mate in three", "solve|--pieces|QRB|--position|w f7 b6 c6 c4 h3", "value 1"),
    ("R, by the rules alone", "solve|--no-index", "value 1"),
    ("R, with the index", "solve", "value 1"),
    ("BN, table", "table|--pieces|BN|--output|bn.table", "24536088 positions"),
    ("BN, explain from it", "explain|--pieces|BN|--table|bn.table", "wins in 59 moves"),
];

/// The expected output for 4×4 Quixo. Its numbers of won and lost positions are the published ones.
const QUIXO: &str = "26434489 wins and 15003736 losses; the first player wins in 21";

impl Bench {
    pub(super) fn endings(&self, baselines: Option<&Path>, unit: f64) -> Result<()> {
        let programs = Programs::build(&["--package=game-cli", "--example=endings"])?;
        heading("Chess endings: CPU time of one run, on one thread", &format!("{:>10}", "in U"));
        let nothing = self.write("endings", &Input::Text(""))?;
        let measure = |name: &str, what: &str, command: &mut Command, right: &str| {
            let measured =
                run(command.current_dir(&self.scratch), &nothing, self.scratch.join("first.out"))?;
            ensure!(
                fs::read_to_string(&measured.output)?.contains(right),
                "{what}: `{right}` is not in the answer"
            );
            row(name, what, &measured, measured.cpu, &format!("{:>10.3}", measured.cpu / unit));
            Ok(())
        };
        for (what, words, right) in RUNS {
            measure(
                "endings",
                what,
                programs.command("endings").args(words.split('|')).arg("--threads=1"),
                right,
            )?;
        }
        if let Some(folder) = baselines {
            measure(
                "the peer",
                "BN, table",
                self.compile(folder, "endings")?.arg("BN"),
                "24536088 positions",
            )?;
        }
        self.quixo(&nothing)
    }

    /// Compares our retrograde analysis of Quixo with a hand-written one. Our time includes verifying the result, which
    /// the hand-written solver does not do.
    fn quixo(&self, nothing: &Path) -> Result<()> {
        let programs = Programs::peers(&["quixo"])?;
        heading(
            "Quixo 4x4: CPU time against a hand-written pass",
            &format!("{:>10} {:>8}", "peer", "share"),
        );
        let commands = ["quixo ours", "quixo by-hand"].map(|words| programs.command(words));
        let [ours, peer] = contest(commands, nothing, &self.scratch)?;
        ensure!(
            fs::read_to_string(&ours.output)?.trim() == QUIXO,
            "Quixo does not have its published counts"
        );
        share_row("quixo", "every board, verified", &ours, &peer);
        Ok(())
    }
}
