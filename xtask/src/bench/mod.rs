//! The `bench` task, which times our programs against *peers*: other solvers that are given the same input in the same
//! run.
//!
//! The *judge workloads* are large inputs that stay within the limits of each game's programming contest. The *unit U*
//! is the time that the peer takes on the last judge workload. If a workload has no peer, its time is reported as a
//! multiple of U, so that results from different machines can be compared.

mod certificates;
mod endings;
mod journals;
mod measure;
mod othello;
mod peers;
mod python;
mod small;
mod threads;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use measure::{Measured, contest};

use crate::workspace::Programs;

#[derive(clap::Args)]
pub struct Options {
    /// A folder with the C++ solvers to compare with: tic4.cpp, triangle-war.cpp and stake-claim.cpp [default: compare
    /// with our own --algorithm memo]
    #[arg(long, value_name = "DIR")]
    baselines: Option<PathBuf>,
    /// A folder of Connect Four test sets, each a file NAME.txt [default: data/connect-four, beside the
    /// --baselines folder]
    #[arg(long, value_name = "DIR")]
    connect_four: Option<PathBuf>,
    /// A file of Othello endgame tests [default: data/othello/ffo.txt, beside the --baselines folder]
    #[arg(long, value_name = "FILE")]
    othello: Option<PathBuf>,
    /// A folder of inputs to write certificates for, with one subfolder of NAME.in files for each game [default:
    /// data, beside the --baselines folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Run only these parts of the benchmark [default: all]. Some parts report their times as multiples of a unit U.
    /// Choosing one of them also runs the part `judge`, which measures U
    #[arg(long, value_name = "PARTS", value_delimiter = ',')]
    only: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    Judge,
    Larger,
    Certificates,
    Threads,
    Journals,
    RulesOnly,
    Research,
    Endings,
    Python,
    Small,
    Sparring,
    Othello,
    ConnectFour,
}

/// Where a workload's input comes from.
enum Input {
    /// Random positions, written by the game program's `generate` command. The field is the options for that command.
    Random(&'static str),
    /// An empty board, as `Empty(header, columns, rows)`. In the input, `header` is the line of text before the board.
    Empty(&'static str, usize, usize),
    Text(&'static str),
}

use Input::{Empty, Random, Text};

const JUDGE: [(&str, &str, Input); 3] = [
    ("tic4", "5,000 boards", Random("--count 5000 --moves-left 2-10")),
    ("triangle-war", "200,000 games", Random("--count 200000")),
    ("stake-claim", "1,000 boards", Random("--count 1000 --size 8 --moves-left 10")),
];

/// Workloads that are larger than the contests allow. Each has a command, a description and an input. If the correct
/// output is known, the last field is the text that the output must start with.
const LARGER: [(&str, &str, Input, Option<&str>); 7] = [
    ("tic4 --size 5x5 --line 4", "empty", Empty("?", 5, 5), Some("#####")),
    ("tic4 --size 6x6 --line 5", "empty", Empty("?", 6, 6), Some("#####")),
    ("tic4 --size 6x5 --line 4", "empty", Empty("?", 5, 6), Some("(")),
    ("tic4 --size 7x7 --line 5", "empty", Empty("?", 7, 7), Some("#####")),
    ("triangle-war --size 4", "empty", Text("1\n0\n"), Some("Game 1: B wins.")),
    ("stake-claim", "200 of 16 empty", Random("--count 200 --size 8 --moves-left 16"), None),
    ("stake-claim", "20 of 20 empty", Random("--count 20 --size 8 --moves-left 20"), None),
];

/// Workloads that are so slow that each is run only once. The fields are the same as in [`LARGER`].
const HARD: [(&str, &str, Input, Option<&str>); 7] = [
    ("tic4 --size 7x7 --line 4", "empty", Empty("?", 7, 7), Some("(")),
    ("tic4 --size 8x8 --line 4", "empty", Empty("?", 8, 8), Some("(")),
    ("tic4 --size 7x8 --line 5", "empty", Empty("?", 8, 7), Some("#####")),
    ("tic4 --size 8x8 --line 5", "empty", Empty("?", 8, 8), Some("#####")),
    ("stake-claim", "10 of 24 empty", Random("--count 10 --size 8 --moves-left 24"), None),
    (
        "stake-claim",
        "the same, seed 2",
        Random("--count 10 --size 8 --moves-left 24 --seed 2"),
        None,
    ),
    (
        "stake-claim",
        "the same, seed 3",
        Random("--count 10 --size 8 --moves-left 24 --seed 3"),
        None,
    ),
];

struct Bench {
    programs: Programs,
    scratch: PathBuf,
}

pub fn run(options: &Options) -> Result<()> {
    let programs = Programs::games()?;
    let scratch = programs.path("tic4").with_file_name("bench");
    fs::create_dir_all(&scratch)?;
    let bench = Bench { programs, scratch };

    let wants = |part: Part| options.only.is_empty() || options.only.contains(&part);
    let beside =
        |name: &str| Some(options.baselines.as_ref()?.join(name)).filter(|path| path.is_dir());
    if [Part::Judge, Part::Larger, Part::Certificates, Part::Research, Part::Endings]
        .into_iter()
        .any(wants)
    {
        let unit = bench.judge(options.baselines.as_deref())?;
        if wants(Part::Larger) {
            bench.larger(unit)?;
        }
        if wants(Part::Certificates) {
            bench.certificates(options.data.clone().or(beside("../data")).as_deref(), unit)?;
        }
        if wants(Part::Research) {
            bench.research(unit)?;
        }
        if wants(Part::Endings) {
            bench.endings(options.baselines.as_deref(), unit)?;
        }
    }
    if wants(Part::Threads) {
        bench.threads()?;
    }
    if wants(Part::Journals) {
        bench.journals()?;
    }
    if wants(Part::RulesOnly) {
        bench.rules_only()?;
    }
    if wants(Part::Python) {
        bench.python()?;
    }
    if wants(Part::Small) {
        bench.small()?;
    }
    if wants(Part::Sparring) {
        bench.sparring()?;
    }
    let othello_beside = beside("../data/othello").map(|folder| folder.join("ffo.txt"));
    match options.othello.clone().or(othello_beside) {
        _ if !wants(Part::Othello) => {}
        Some(file) => bench.othello(&file)?,
        None => println!("\nOthello was skipped; give its tests with --othello FILE."),
    }
    match options.connect_four.clone().or(beside("../data/connect-four")) {
        _ if !wants(Part::ConnectFour) => {}
        Some(folder) => bench.connect_four(&folder)?,
        None => println!("\nConnect Four was skipped; give its tests with --connect-four DIR."),
    }
    Ok(())
}

impl Bench {
    /// Runs the workloads in `JUDGE`, with our program and with a peer (another solver). Returns the peer's CPU time in
    /// seconds on the last workload. That time is the unit U, in which other parts of the benchmark report their times.
    fn judge(&self, baselines: Option<&Path>) -> Result<f64> {
        let peer = if baselines.is_some() { "baseline" } else { "memo" };
        heading("Judge workloads: CPU time on one thread", &format!("{peer:>10} {:>8}", "ratio"));
        let mut unit = 0.0;
        for (game, what, input) in &JUDGE {
            let input = self.write(game, input)?;
            let peer = match baselines {
                Some(folder) => self.compile(folder, game)?,
                None => self.programs.command(&format!("{game} --threads 1 --algorithm memo")),
            };
            let [ours, peer] = contest([self.ours(game, 1), peer], &input, &self.scratch)?;
            row(
                game,
                what,
                &ours,
                ours.cpu,
                &format!("{:>9.3}s {:>7.0}x", peer.cpu, peer.cpu / ours.cpu),
            );
            unit = peer.cpu;
        }
        Ok(unit)
    }

    fn larger(&self, unit: f64) -> Result<()> {
        let title = format!(
            "Larger boards: CPU time on one thread. U = {unit:.3}s, the last peer's time above"
        );
        heading(&title, &format!("{:>10}  answer", "in U"));
        let show = |game: &str, what: &str, ours: Measured, known: Option<&str>| {
            let answers = fs::read_to_string(&ours.output)?;
            ensure!(
                answers.starts_with(known.unwrap_or("")),
                "{game}: {answers} is not the known result"
            );
            let answer = known.map_or("", |_| answers.trim());
            row(game, what, &ours, ours.cpu, &format!("{:>10.3}  {answer}", ours.cpu / unit));
            Ok(())
        };
        for (game, what, input, known) in &LARGER {
            let [ours, _] = self.on_one_and_two(game, &self.write(game, input)?)?;
            show(game, what, ours, *known)?;
        }
        for (game, what, input, known) in &HARD {
            let ours = measure::run(
                &mut self.ours(game, 1),
                &self.write(game, input)?,
                self.scratch.join("first.out"),
            )?;
            show(game, what, ours, *known)?;
        }
        Ok(())
    }

    fn ours(&self, game: &str, threads: u32) -> Command {
        self.programs.command(&format!("{game} --stats --threads {threads}"))
    }

    fn on_one_and_two(&self, game: &str, input: &Path) -> Result<[Measured; 2]> {
        contest([self.ours(game, 1), self.ours(game, 2)], input, &self.scratch)
    }

    fn write(&self, game: &str, input: &Input) -> Result<PathBuf> {
        let path = self.scratch.join("workload.in");
        match *input {
            Random(options) => {
                let seed = if options.contains("--seed") { "" } else { "--seed 1" };
                let mut generate =
                    self.programs.command(&format!("{game} generate --uniform {seed} {options}"));
                ensure!(
                    generate.stdout(File::create(&path)?).output()?.status.success(),
                    "{generate:?} failed"
                );
            }
            Empty(start, width, rows) => {
                fs::write(&path, format!("{start}\n{}", (".".repeat(width) + "\n").repeat(rows)))?;
            }
            Text(text) => fs::write(&path, text)?,
        }
        Ok(path)
    }

    fn compile(&self, folder: &Path, game: &str) -> Result<Command> {
        let source = folder.join(format!("{game}.cpp"));
        let program = self.scratch.join(format!("{game}-baseline"));
        let status =
            Command::new("g++").args(["-O2", "-w", "-o"]).args([&program, &source]).status();
        ensure!(status.context("cannot run g++")?.success(), "cannot compile {}", source.display());
        Ok(Command::new(program))
    }
}

fn heading(title: &str, more: &str) {
    println!("\n{title}\n{:38} {:>9} {:>10} {:>6} {more}", "", "time", "nodes", "MiB");
}

fn row(game: &str, what: &str, ours: &Measured, seconds: f64, more: &str) {
    let name = format!("{game}, {what}");
    let nodes = ours.nodes.map(|n| n.to_string()).unwrap_or_default();
    println!("{name:38} {seconds:>8.4}s {nodes:>10} {:>6.1} {}", ours.peak_mib, more.trim_end());
}
