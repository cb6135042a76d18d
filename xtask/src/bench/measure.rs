//! Times whole processes, and compares what they print.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// A quick program is run this often, and one that has used this many seconds is not run again.
const RUNS: usize = 9;
const ENOUGH_SECONDS: f64 = 3.0;

/// The medians of some runs.
pub struct Measured {
    pub cpu: f64,
    pub wall: f64,
    pub peak_mib: f64,
    /// As `--stats` reported them.
    pub nodes: Option<u64>,
    pub output: PathBuf,
}

pub fn measure(mut command: Command, input: &Path, output: PathBuf) -> Result<Measured> {
    let (mut runs, mut errors): (Vec<[f64; 3]>, String) = (Vec::new(), String::new());
    while runs.len() < RUNS && runs.iter().map(|run| run[1]).sum::<f64>() < ENOUGH_SECONDS {
        let stdin =
            File::open(input).with_context(|| format!("cannot read {}", input.display()))?;
        command.stdin(stdin).stdout(File::create(&output)?).stderr(Stdio::piped());
        let started = Instant::now();
        let mut child = command.spawn().with_context(|| format!("cannot run {command:?}"))?;
        errors.clear();
        child.stderr.take().context("no pipe")?.read_to_string(&mut errors)?;
        let ended = child.wait4()?;
        ensure!(ended.status.success(), "{command:?} ended with {}: {errors}", ended.status);
        let (cpu, peak) = (ended.rusage.utime + ended.rusage.stime, ended.rusage.maxrss as f64);
        runs.push([cpu.as_secs_f64(), started.elapsed().as_secs_f64(), peak / f64::from(1 << 20)]);
    }
    let [cpu, wall, peak_mib] = [0, 1, 2].map(|column| {
        runs.sort_by(|a, b| a[column].total_cmp(&b[column]));
        runs[runs.len() / 2][column]
    });
    let nodes = errors.split(", ").find_map(|part| part.strip_suffix(" nodes")?.parse().ok());
    Ok(Measured { cpu, wall, peak_mib, nodes, output })
}

/// A line at a time, because a child's peak memory starts from its parent's.
pub fn ensure_same(first: &Path, second: &Path) -> Result<()> {
    let lines =
        |path: &Path| File::open(path).map(|file| BufReader::new(file).lines().map(Result::ok));
    let is_same = lines(first)?.eq(lines(second)?) && lines(first)?.next().is_some();
    ensure!(
        is_same,
        "the answers in {} and {} differ, or are missing",
        first.display(),
        second.display()
    );
    Ok(())
}
