//! Benchmarks our solver on the standard Othello endgame tests, against a solver that was written just for Othello. Our
//! solver runs both with and without search hints (move ordering, and bounds on a position's value).

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::measure::{Measured, run};
use super::peers::{share_heading, share_row};
use super::{Bench, Input};
use crate::workspace::Programs;

/// The benchmark reports the total time for these positions, which are numbered as in the test file. Every other
/// position is either solved too quickly to measure, or takes far longer than these nine together.
const TIMED: [&str; 9] = ["30", "31", "32", "33", "34", "35", "36", "37", "40"];

/// One test position with its published value, parsed from a line of the test file.
struct Test<'a> {
    number: &'a str,
    squares: &'a str,
    mover: &'a str,
    value: &'a str,
}

impl<'a> Test<'a> {
    fn parse(line: &'a str) -> Result<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [number, squares, mover, value] = words[..] else {
            bail!("expected a number, 64 squares, the mover and a value: {line}")
        };
        Ok(Self { number, squares, mover, value })
    }
}

impl Bench {
    pub(super) fn othello(&self, file: &Path) -> Result<()> {
        let text =
            fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
        let tests = text.lines().map(Test::parse).collect::<Result<Vec<_>>>()?;
        let (timed, others): (Vec<_>, Vec<_>) =
            tests.iter().partition(|test| TIMED.contains(&test.number));
        ensure!(
            timed.iter().map(|test| test.number).eq(TIMED),
            "{} has to have positions 30 to 37 and 40, once each and in that order",
            file.display()
        );
        let programs = Programs::peers(&["rules_only"])?;

        share_heading("Othello: CPU time of one run, against a hand-written solver");
        let peer = self.solve_all(&programs, "hand", &timed)?;
        for (solver, how) in [("ours", "by the rules"), ("hinted", "with hints")] {
            let ours = self.solve_all(&programs, solver, &timed)?;
            share_row("othello 30-37 and 40", how, &ours, &peer);
        }
        self.solve_all(&programs, "hinted", &others)?;
        println!("With hints, all {} positions have their published values.", tests.len());
        Ok(())
    }

    /// Solves each of `tests` with `solver`, and checks that the result is the published value. Returns the total time,
    /// the total nodes and the largest peak memory.
    fn solve_all(&self, programs: &Programs, solver: &str, tests: &[&Test]) -> Result<Measured> {
        let input = self.write("othello", &Input::Text(""))?;
        let output = self.scratch.join("first.out");
        let mut total = Measured { cpu: 0.0, wall: 0.0, peak_mib: 0.0, nodes: Some(0), output };
        for Test { number, squares, mover, value } in tests {
            let mut command = programs.command("rules_only");
            command.args([solver, "othello", squares, mover]);
            let one = run(&mut command, &input, total.output.clone())?;
            let answer = fs::read_to_string(&one.output)?;
            ensure!(answer.trim() == *value, "{solver}: position {number} is not {value}");
            total.cpu += one.cpu;
            total.wall += one.wall;
            total.peak_mib = total.peak_mib.max(one.peak_mib);
            total.nodes = total.nodes.zip(one.nodes).map(|(before, more)| before + more);
        }
        Ok(total)
    }
}
