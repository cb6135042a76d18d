//! `stress`: runs a user's solution on random files until it fails, and shrinks the failure.

mod children;
mod process;
mod report;
mod shrink;
mod verdict;

use std::io::Cursor;
use std::time::Duration;

use bytesize::ByteSize;

use super::generate::{Generator, file_of, new_seed};
use super::print;
use crate::args::Stress;
use crate::cases::Cases;
use crate::failure::{Failure, Outcome, Status};
use crate::session::{Desk, Settings};
use crate::style::{BEST, paint, warn};
use crate::wording::duration;
use crate::{Input, Program, counted, interrupt, progress};
use process::{Run, Runner};
use verdict::Verdict;

const CASES_PER_ROUND: u64 = 10;

/// One file, and what the solution made of it.
struct Attempt<P: Program> {
    cases: Vec<P::Case>,
    input: String,
    expected: String,
    run: Run,
    /// `None` if the solution passed.
    verdict: Option<Verdict>,
}

struct Judge<'a, P: Program> {
    problem: &'a P,
    desk: Desk<'a, P>,
    runner: Runner<'a>,
}

impl<P: Program> Judge<'_, P> {
    /// `None` if the user interrupted it.
    fn attempt(&mut self, cases: &[P::Case]) -> Result<Option<Attempt<P>>, Failure> {
        let input = file_of(self.problem, cases);
        // Read back, so that each case has the number that the solution will see.
        let mut reader =
            Cases::new(self.problem, Input::new("round", Cursor::new(input.clone())), true);
        let (mut cases, mut expected) = (Vec::new(), String::new());
        while let Some(case) = reader.next()? {
            let (session, position) = self.desk.open(&case);
            let answer = match P::answer(&case, &position, session) {
                Err(_) if interrupt::requested() => return Ok(None),
                answer => answer?,
            };
            expected += if P::follows_gap(&case) { "\n" } else { "" };
            self.problem.write_answer(&case, &answer, &mut expected);
            expected.push('\n');
            cases.push(case);
        }
        let run = self.runner.run(&input)?;
        let verdict = Verdict::of(&run, &expected);
        Ok((!interrupt::requested()).then_some(Attempt { cases, input, expected, run, verdict }))
    }
}

pub(super) fn run<P: Program>(problem: &P, args: &Stress) -> Outcome {
    interrupt::catch_all();
    let seed = args.seed.unwrap_or_else(new_seed);
    let mut generator = Generator::new(problem, seed, None, false)?;
    let runner = Runner::new(&args.command, args.timeout.unwrap_or(P::TIME_LIMIT));
    let mut judge = Judge { problem, desk: Desk::new(problem, Settings::PLAIN), runner };

    let (mut passed, mut slowest, mut peak) = (0, Duration::ZERO, 0);
    for round in 1..=args.rounds {
        progress::show(|| format!("round {round} of {}", args.rounds));
        let cases =
            (0..CASES_PER_ROUND).map(|_| generator.case()).collect::<Result<Vec<_>, _>>()?;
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
    print(&format!(
        "{}: {} in {}; slowest round {}, peak memory {}, seed {seed}\n",
        if is_whole { paint(BEST, "passed") } else { "interrupted after passing".into() },
        counted(passed * CASES_PER_ROUND, "case"),
        counted(passed, "round"),
        duration(slowest),
        ByteSize(peak),
    ))?;
    if peak > P::MEMORY_LIMIT << 20 {
        let limit = P::MEMORY_LIMIT;
        warn(format!(
            "peak memory is over the judge's {limit} MB, though runtimes differ in what counts"
        ));
    }
    Ok(if is_whole { Status::Done } else { Status::Interrupted })
}
