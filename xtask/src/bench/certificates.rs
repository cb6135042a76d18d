//! Benchmarks certificates, which are files that prove a solver's answers. Measures each certificate's size, the time
//! to write it and the time to check it.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::Bench;
use super::Input::{self, Empty, Text};
use super::measure::{ensure_same, run};
use crate::verify::inputs_in;
use crate::workspace::GAMES;

const EMPTY_BOARDS: [(&str, &str, Input); 6] = [
    ("tic4", "--size 7x7 --line 4", Empty("?", 7, 7)),
    ("tic4", "--size 8x8 --line 4", Empty("?", 8, 8)),
    ("tic4", "--size 7x8 --line 5", Empty("?", 8, 7)),
    ("tic4", "--size 6x5 --line 4", Empty("?", 5, 6)),
    ("triangle-war", "--size 4", Text("1\n0\n")),
    ("stake-claim", "", Empty("5", 5, 5)),
];

impl Bench {
    pub(super) fn certificates(&self, data: Option<&Path>, unit: f64) -> Result<()> {
        println!("\nCertificates: CPU time of one run, on one thread");
        println!(
            "{:38} {:>9} {:>8} {:>6} {:>5} {:>8} {:>6} {:>5}",
            "", "bytes", "write", "in U", "MiB", "check", "in U", "MiB"
        );
        for (game, options, input) in &EMPTY_BOARDS {
            let name = if options.is_empty() {
                format!("{game}, empty 5x5")
            } else {
                format!("{game} {options}, empty")
            };
            self.certificate(
                &name,
                &format!("{game} prove {options}"),
                &self.write(game, input)?,
                unit,
            )?;
        }
        for (game, folder) in
            data.into_iter().flat_map(|data| GAMES.map(|game| (game, data.join(game))))
        {
            for input in inputs_in(&folder)? {
                let name = format!("{game}, {}", input.file_name().unwrap_or_default().display());
                self.certificate(&name, &format!("{game} prove"), &input, unit)?;
            }
        }
        Ok(())
    }

    fn certificate(&self, name: &str, prove: &str, input: &Path, unit: f64) -> Result<()> {
        let proof = self.scratch.join("workload.proof");
        // Remove the previous certificate, because `prove` refuses to overwrite a certificate that was written for a
        // different input.
        let _ = fs::remove_file(&proof);
        let mut prove = self.programs.command(&format!("{prove} --threads 1 --output"));
        let written = run(prove.arg(&proof), input, self.scratch.join("first.out"))?;
        let checked = run(
            &mut self.programs.command("proof-check --answers -"),
            &proof,
            self.scratch.join("second.out"),
        )?;
        ensure_same(&written.output, &checked.output)?;
        let [write, check] = [written, checked]
            .map(|run| format!("{:>7.3}s {:>6.2} {:>5.0}", run.cpu, run.cpu / unit, run.peak_mib));
        println!("{name:38} {:>9} {write} {check}", fs::metadata(&proof)?.len());
        Ok(())
    }
}
