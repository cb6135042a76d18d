//! A game that repeats: near mates, a listing by the rules alone, and a whole table.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::measure::run;
use super::{Bench, Input, heading, row};
use crate::workspace::Programs;

/// What is asked, the arguments, and a part of the right answer.
const RUNS: [(&str, &str, &str); 6] = [
    ("BN, mate in three", "solve|--pieces|BN|--position|w h7 f7 a3 d5", "value 1"),
    ("QRB, mate in three", "solve|--pieces|QRB|--position|w f7 b6 c6 c4 h3", "value 1"),
    ("R, by the rules alone", "solve|--no-index", "value 1"),
    ("R, with the index", "solve", "value 1"),
    ("BN, table", "table|--pieces|BN|--output|bn.table", "24536088 positions"),
    ("BN, explain from it", "explain|--pieces|BN|--table|bn.table", "wins in 59 moves"),
];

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
        baselines.map_or(Ok(()), |folder| {
            measure(
                "the peer",
                "BN, table",
                self.compile(folder, "endings")?.arg("BN"),
                "24536088 positions",
            )
        })
    }
}
