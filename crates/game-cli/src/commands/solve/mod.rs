//! `solve`: cases in, answers out.

mod batches;
mod rounds;

use std::fmt::Write;
use std::time::Instant;

use bytesize::ByteSize;
use game_kit::solving::{CaseOf, CaseSolver, Problem, Reply, Settings};
use game_kit::text::{counted, duration};
use search::Algorithm;
use serde_json::json;

use self::rounds::RunOutput;
use crate::args::Solve;
use crate::console::{Console, tell};
use crate::failure::{Failure, Outcome, Status};
use crate::journal_file::with_journal;
use crate::source::Source;

pub(super) fn run<P: Problem>(
    problem: &P,
    mut source: Source<P>,
    args: &Solve,
    console: &Console,
) -> Outcome {
    source.keeps_going = args.keep_going;
    let settings = args.limits.settings(args.algorithm.algorithm(), console);
    if args.journal.path().is_some() && !is_tuned(settings.algorithm) {
        return Err(Failure::Usage("--journal needs --algorithm tuned or proof-number".into()));
    }
    with_journal(
        (args.journal.path(), None),
        problem,
        source,
        settings,
        console,
        |source, settings| solve(problem, source, args, settings, console),
    )
}

fn is_tuned(algorithm: Algorithm) -> bool {
    matches!(algorithm, Algorithm::Tuned | Algorithm::ProofNumber)
}

fn solve<P: Problem>(
    problem: &P,
    source: Source<P>,
    args: &Solve,
    settings: Settings<'_>,
    console: &Console,
) -> Outcome {
    let started = Instant::now();
    console.interrupt.catch();
    let mut cases = source.cases(problem, settings.may_run_long() || args.depth.is_some());
    let teams = is_tuned(settings.algorithm) && args.depth.is_none();
    let total = rounds::run(
        problem,
        settings,
        teams,
        &mut cases,
        console,
        &|solver, number, case, output| write_reply(args, solver, number, case, output),
        &|number, failure| invalid_line(args, number, failure),
    )?;

    console.progress.clear();
    cases.finish(console);
    if args.stats {
        tell(format!(
            "{}, {} nodes, {} cut-offs, {} table hits, largest table {}, {}",
            counted(total.cases, "case"),
            total.work.nodes,
            total.work.cutoffs,
            total.work.table_hits,
            ByteSize(total.work.table_bytes as u64),
            duration(started.elapsed()),
        ));
    }
    if console.interrupt.requested() {
        tell(format!("interrupted after {}", counted(total.cases, "case")));
    }
    Ok(if total.invalid {
        Status::Invalid
    } else if total.unproven || console.interrupt.requested() {
        Status::Unproven
    } else {
        Status::Done
    })
}

/// What `--keep-going` prints in place of an answer, if it can go on after this failure.
fn invalid_line(args: &Solve, number: u64, failure: &Failure) -> Option<String> {
    let cause = failure.illegality().filter(|_| args.keep_going)?;
    Some(match args.json {
        true => format!("{}\n", json!({ "case": number, "answer": null, "invalid": cause })),
        false => format!("invalid: {cause}\n"),
    })
}

#[inline]
fn write_reply<P: Problem>(
    args: &Solve,
    solver: &mut CaseSolver<'_, P>,
    number: u64,
    case: &CaseOf<P>,
    RunOutput { text, total, .. }: &mut RunOutput,
) -> Result<(), Failure> {
    let reply = solver.reply(&case.position, args.depth)?;
    total.cases += 1;
    total.work += solver.spent;
    total.unproven |= matches!(reply, Reply::Unproven(_));

    if args.json {
        let mut object = json!({ "case": number });
        reply.add_to(&mut object, solver.problem, case);
        object["nodes"] = json!(solver.spent.nodes);
        let _ = writeln!(text, "{object}");
    } else {
        reply.write(solver.problem, case, text);
    }
    Ok(())
}
