//! Times whole processes, and compares what they print.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// The maximum number of rounds in [`contest`]. A round runs each of the two programs once.
const ROUNDS: usize = 9;
/// Once this many rounds have run, [`contest`] starts no new round if the total time is over [`ENOUGH_SECONDS`].
const LEAST_ROUNDS: usize = 3;
const ENOUGH_SECONDS: f64 = 5.0;
/// The total time after which no new round starts, even if fewer than [`LEAST_ROUNDS`] have run.
const MOST_SECONDS: f64 = 20.0;

/// The resources that a program used, with times in seconds.
///
/// When [`contest`] runs a program several times, it keeps the largest peak memory and the shortest time. The shortest
/// time is the most accurate, because other load on the machine can only slow a run down.
pub struct Measured {
    pub cpu: f64,
    pub wall: f64,
    pub peak_mib: f64,
    /// The node count that `--stats` printed, if any.
    pub nodes: Option<u64>,
    pub output: PathBuf,
}

/// Times two programs by running them alternately on `input`, and checks that their outputs are equal.
pub fn contest(mut commands: [Command; 2], input: &Path, scratch: &Path) -> Result<[Measured; 2]> {
    let mut round = || -> Result<[Measured; 2]> {
        let [first, second] = &mut commands;
        Ok([
            run(first, input, scratch.join("first.out"))?,
            run(second, input, scratch.join("second.out"))?,
        ])
    };
    let started = Instant::now();
    let mut best = round()?;
    for done in 1..ROUNDS {
        let seconds = started.elapsed().as_secs_f64();
        if seconds > if done >= LEAST_ROUNDS { ENOUGH_SECONDS } else { MOST_SECONDS } {
            break;
        }
        for (best, run) in best.iter_mut().zip(round()?) {
            best.cpu = best.cpu.min(run.cpu);
            best.wall = best.wall.min(run.wall);
            best.peak_mib = best.peak_mib.max(run.peak_mib);
        }
    }
    ensure_same(&best[0].output, &best[1].output)?;
    Ok(best)
}

pub fn run(command: &mut Command, input: &Path, output: PathBuf) -> Result<Measured> {
    let stdin = File::open(input).with_context(|| format!("cannot read {}", input.display()))?;
    command.stdin(stdin).stdout(File::create(&output)?).stderr(Stdio::piped());
    let started = Instant::now();
    let mut child = command.spawn().with_context(|| format!("cannot run {command:?}"))?;
    let errors = std::io::read_to_string(child.stderr.take().context("no pipe")?)?;
    let ended = child.wait4()?;
    ensure!(ended.status.success(), "{command:?} ended with {}: {errors}", ended.status);
    Ok(Measured {
        cpu: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        wall: started.elapsed().as_secs_f64(),
        peak_mib: ended.rusage.maxrss as f64 / f64::from(1 << 20),
        nodes: errors.split(", ").find_map(|part| part.strip_suffix(" nodes")?.parse().ok()),
        output,
    })
}

/// Checks that two files contain the same lines of text, and that the files are not empty.
///
/// The files are read line by line, to keep this process's memory use low. The peak memory reported for a child process
/// is never less than its parent's, so a large parent would distort the measurements.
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
