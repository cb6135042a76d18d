//! `stress`: runs a user's solution on random files until it fails, and shrinks the failure.

mod children;
mod process;
mod report;
mod shrink;
mod verdict;

use std::io::Cursor;
use std::time::Duration;

use bytesize::ByteSize;
use game_kit::internal::{BEST, counted, duration, paint};
use judge::{CaseOf, CaseSolver, Cases, Contest, Generator, Limits, Position, Settings};

use super::generate::new_seed;
use crate::args::Stress;
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use process::{Run, Runner};
use verdict::Verdict;

const CASES_PER_ROUND: u64 = 10;

/// One file, and what the solution made of it.
struct Attempt<P: Contest> {
    cases: Vec<CaseOf<P>>,
    input: String,
    expected: String,
    run: Run,
    /// `None` if the solution passed.
    verdict: Option<Verdict>,
}

impl<P: Contest> Attempt<P> {
    fn positions(&self) -> Vec<Position<P>> {
        self.cases.iter().map(|case| case.position.clone()).collect()
    }
}

struct Judge<'a, P: Contest> {
    problem: &'a P,
    solver: CaseSolver<'a, P>,
    runner: Runner<'a>,
    console: &'a Console,
}

impl<P: Contest> Judge<'_, P> {
    /// `None` if the user interrupted it.
    fn attempt(&mut self, positions: &[Position<P>]) -> Result<Option<Attempt<P>>, Failure> {
        let input = self.problem.file_of(positions);
        // Read back, so that each case has the number that the solution will see.
        let mut reader = Cases::new(self.problem, "round", Cursor::new(input.clone()));
        let (mut cases, mut expected) = (Vec::new(), String::new());
        while let Some(case) = reader.read()? {
            let answer = match self.solver.answer(&case.position) {
                Err(_) if self.console.interrupt.requested() => return Ok(None),
                answer => answer?,
            };
            expected += if case.follows_gap { "\n" } else { "" };
            self.problem.write_answer(&case, &answer, &mut expected);
            expected.push('\n');
            cases.push(case);
        }
        let run = self.runner.run(&input)?;
        let verdict = Verdict::of(&run, &expected);
        Ok((!self.console.interrupt.requested()).then_some(Attempt {
            cases,
            input,
            expected,
            run,
            verdict,
        }))
    }
}

pub(super) fn run<P: Contest>(problem: &P, args: &Stress, console: &Console) -> Outcome {
    console.interrupt.catch_all();
    let seed = args.seed.unwrap_or_else(new_seed);
    let mut generator = Generator::new(problem, seed, None, false).map_err(Failure::Usage)?;
    let runner = Runner::new(&args.command, args.timeout.unwrap_or(P::TIME_LIMIT), console);
    let limits = Limits { cancel: Some(&console.interrupt.flag), ..Limits::NONE };
    let mut judge = Judge {
        problem,
        solver: CaseSolver::new(problem, Settings { limits, ..Settings::PLAIN }),
        runner,
        console,
    };

    let (mut passed, mut slowest, mut peak) = (0, Duration::ZERO, 0);
    for round in 1..=args.rounds {
        console.progress.show(|| format!("round {round} of {}", args.rounds));
        let cases = (0..CASES_PER_ROUND)
            .map(|_| generator.case())
            .collect::<Result<Vec<_>, _>>()
            .map_err(Failure::Usage)?;
        let Some(attempt) = judge.attempt(&cases)? else { break };
        if let Some(verdict) = attempt.verdict {
            let shrunk = shrink::shrink(&mut judge, attempt)?;
            report::write(&mut judge, args, (seed, round), verdict, &shrunk)?;
            return Ok(Status::FaultFound);
        }
        passed += 1;
        (slowest, peak) = (slowest.max(attempt.run.time), peak.max(attempt.run.peak_memory));
    }

    let is_whole = passed == args.rounds;
    console.print(&format!(
        "{}: {} in {}; slowest round {}, peak memory {}, seed {seed}\n",
        if is_whole { paint(BEST, "passed") } else { "interrupted after passing".into() },
        counted(passed * CASES_PER_ROUND, "case"),
        counted(passed, "round"),
        duration(slowest),
        ByteSize(peak),
    ))?;
    if peak > P::MEMORY_LIMIT << 20 {
        let limit = P::MEMORY_LIMIT;
        console.warn(format!(
            "peak memory is over the judge's {limit} MB, though runtimes differ in what counts"
        ));
    }
    Ok(if is_whole { Status::Done } else { Status::Interrupted })
}
