//! Benchmarks journals and jobs.
//!
//! - A *journal* is a log of proven results. An interrupted search can resume from it.
//! - A *slice* is a short run that resumes from the journal. If the uninterrupted search needs `n` nodes, a slice stops
//!   after `n / 10`.
//! - A *job* is a piece of a search that a separate worker process can do. The `split` command lists the jobs, and each
//!   job's results are appended to the journal.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use super::Bench;
use super::Input::{self, Empty, Text};
use super::measure::{Measured, ensure_same, run};

const LONG: [(&str, &str, Input); 4] = [
    ("tic4 --size 10x6 --line 5", "empty", Empty("?", 6, 10)),
    ("tic4 --size 8x8 --line 4", "empty", Empty("?", 8, 8)),
    ("triangle-war --size 5", "3 lines drawn", Text("1\n3\n5 8\n9 13\n12 17\n")),
    (
        "stake-claim",
        "26 empty of 6x6",
        Text("6\n0.1..1\n1.....\n.....0\n1.....\n.0...0\n0..1..\n0\n"),
    ),
];
/// A node limit that is never reached. Without a limit, `stake-claim` would refuse its board in `LONG` as too large.
const LIMIT: &str = "--node-limit 1000000000000";
const PAIRS: u32 = 3;
const MOST_SLICES: u32 = 100;
/// To measure resuming, the benchmark kills a search partway through. This constant says when, as a fraction of the
/// time that the whole search takes.
const KILLED_AFTER: f64 = 0.7;
const WORKERS: [usize; 2] = [16, 256];
/// The benchmark gives up on dividing a search into jobs if the jobs take too much CPU time in total. This constant is
/// the limit, as a multiple of the time that the undivided search takes.
const MOST_WORK: f64 = 25.0;

/// The measurements of a search that was divided into jobs. The jobs really run one at a time, and the parallel workers
/// are only simulated.
struct Simulated {
    rounds: usize,
    /// The total CPU time of all jobs and all runs of `split`.
    cpu: f64,
    /// The elapsed time that the search would take if the workers ran in parallel.
    span: f64,
}

impl Bench {
    pub(super) fn journals(&self) -> Result<()> {
        println!(
            "\nJournals and jobs: CPU time on one thread. Speed-ups are simulated from the jobs' times"
        );
        println!(
            "{:38} {:>7} {:>8} {:>6} {:>8} {:>6} {:>23} {:>23}",
            "", "", "", "", "resumed", "", "16 workers", "256 workers"
        );
        let planned = format!(" {:>6} {:>7} {:>8}", "rounds", "CPU", "speed-up");
        println!(
            "{:38} {:>7} {:>8} {:>6} {:>8} {:>6}{planned}{planned}",
            "", "time", "journal", "KiB", "nodes", "slices"
        );
        let journal = self.scratch.join("run.log");
        for (game, what, input) in &LONG {
            let input = self.write(game, input)?;
            let resuming = || {
                let mut command = self.ours(game, 1);
                command.arg("--journal").arg(&journal);
                command
            };
            let [plain, journalled] = self.side_by_side(game, &input, &journal)?;
            let kib = fs::metadata(&journal)?.len() >> 10;

            // Time a complete run, to decide when to kill the next run. The times from `side_by_side` would not do,
            // because they were measured with two processes running at once.
            fs::remove_file(&journal)?;
            let alone = run(&mut resuming(), &input, self.scratch.join("second.out"))?;
            fs::remove_file(&journal)?;
            let mut killed = resuming()
                .stdin(File::open(&input)?)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()?;
            std::thread::sleep(Duration::from_secs_f64(KILLED_AFTER * alone.wall));
            killed.kill().and_then(|()| killed.wait())?;
            let resumed = run(&mut resuming(), &input, self.scratch.join("second.out"))?;
            ensure_same(&plain.output, &resumed.output)?;
            let share = resumed
                .nodes
                .zip(plain.nodes)
                .map(|(part, all)| part as f64 / all as f64)
                .context("no count")?;

            let name = format!("{game}, {what}");
            let cost = 100.0 * (journalled.cpu / plain.cpu - 1.0);
            print!("{name:38} {:>6.1}s {cost:>+7.1}% {kib:>6} {:>7.0}%", plain.cpu, 100.0 * share);
            fs::remove_file(&journal)?;
            let slice = (plain.nodes.context("no count")? / 10).to_string();
            let mut slices = 1;
            while !resuming()
                .args(["--node-limit", &slice])
                .stdin(File::open(&input)?)
                .output()?
                .status
                .success()
            {
                slices += 1;
                ensure!(slices <= MOST_SLICES, "{name} needs over {MOST_SLICES} runs");
            }
            print!(" {slices:>6}");
            for workers in WORKERS {
                fs::remove_file(&journal)?;
                let most_cpu = MOST_WORK * alone.cpu;
                let Some(Simulated { rounds, cpu, span }) =
                    self.in_jobs(game, &input, &journal, workers, most_cpu)?
                else {
                    print!(" {:>6} {:>7} {:>8}", "-", format!(">{MOST_WORK}x"), "-");
                    continue;
                };
                let last = run(&mut resuming(), &input, self.scratch.join("second.out"))?;
                ensure_same(&plain.output, &last.output)?;
                print!(
                    " {rounds:>6} {:>6.1}x {:>7.1}x",
                    (cpu + last.cpu) / alone.cpu,
                    alone.cpu / (span + last.cpu)
                );
            }
            println!();
        }
        Ok(())
    }

    /// Measures the mean CPU time of solving `input`, both without a journal and with a journal that starts empty.
    ///
    /// The two runs execute at the same time, so that other load on the machine slows both equally. The journal's cost
    /// is so small that changes in the load would otherwise hide it.
    fn side_by_side(&self, game: &str, input: &Path, journal: &Path) -> Result<[Measured; 2]> {
        let pair = || -> Result<[Measured; 2]> {
            File::create(journal)?;
            std::thread::scope(|scope| {
                let mut plain = self.ours(&format!("{game} {LIMIT}"), 1);
                let plain =
                    scope.spawn(move || run(&mut plain, input, self.scratch.join("first.out")));
                let with = run(
                    self.ours(game, 1).arg("--journal").arg(journal),
                    input,
                    self.scratch.join("second.out"),
                )?;
                Ok([plain.join().map_err(|_| anyhow!("a thread panicked"))??, with])
            })
        };
        let mut means = pair()?;
        for count in 2..=PAIRS {
            for (mean, next) in means.iter_mut().zip(pair()?) {
                mean.cpu += (next.cpu - mean.cpu) / f64::from(count);
            }
        }
        ensure_same(&means[0].output, &means[1].output)?;
        Ok(means)
    }

    /// Solves `input` in rounds. Each round runs `split` to get a list of jobs, and then runs those jobs one at a time.
    /// The rounds end when `split` lists no jobs.
    ///
    /// The jobs' times are used to work out how long the search would take with `workers` parallel workers. Returns
    /// `None` if the total CPU time exceeds `most_cpu` seconds.
    fn in_jobs(
        &self,
        game: &str,
        input: &Path,
        journal: &Path,
        workers: usize,
        most_cpu: f64,
    ) -> Result<Option<Simulated>> {
        let (name, options) = game.split_once(' ').unwrap_or((game, ""));
        let measure = |line: String, more: &[&Path]| -> Result<(Measured, String)> {
            let measured =
                run(self.programs.command(&line).args(more), input, self.scratch.join("part.out"))?;
            let output = fs::read_to_string(&measured.output)?;
            Ok((measured, output))
        };
        let mut rounds = 0;
        let mut cpu = 0.0;
        let mut span = 0.0;
        loop {
            let (split, jobs) =
                measure(format!("{name} split {options} --jobs {workers} --journal"), &[journal])?;
            // Each job goes to the worker that becomes free first. A round ends when all of its jobs have ended.
            let mut busy = vec![0.0f64; workers];
            for job in jobs.lines() {
                let (work, lines) = measure(format!("{name} work {job}"), &[])?;
                File::options().append(true).open(journal)?.write_all(lines.as_bytes())?;
                busy.sort_by(f64::total_cmp);
                busy[0] += work.cpu;
                cpu += work.cpu;
                if cpu > most_cpu {
                    return Ok(None);
                }
            }
            cpu += split.cpu;
            span += split.cpu + busy.into_iter().fold(0.0, f64::max);
            if jobs.is_empty() {
                return Ok(Some(Simulated { rounds, cpu, span }));
            }
            rounds += 1;
        }
    }
}
