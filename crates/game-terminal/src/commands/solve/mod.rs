//! `solve`: reads the cases (the positions to solve), and prints their answers.

mod batches;
mod rounds;

use std::fmt::Write;
use std::time::Instant;

use bytesize::ByteSize;
use game_shell::problem::Case;
use game_shell::solving::{CaseSolver, Settings, add_reply, write_reply};
use game_shell::text::{counted, duration};
use serde_json::json;

use self::rounds::ChunkOutput;
use crate::args::Solve;
use crate::cases::Cases;
use crate::console::{Console, tell};
use crate::failure::{Failure, Outcome, Status};
use crate::journal_file::with_journal;

pub(super) fn run(mut cases: Cases, args: &Solve, console: &Console) -> Outcome {
    if args.journal.path().is_some() && !args.algorithm.is_hinted() {
        return Err(Failure::Usage("--journal needs --algorithm tuned or proof-number".into()));
    }
    cases.keeps_going = args.keep_going;
    let settings = args.limits.settings(&*cases.problem, args.algorithm, console);
    with_journal((args.journal.path(), None), cases, settings, console, |cases, settings| {
        solve(cases, args, settings, console)
    })
}

fn solve(mut cases: Cases, args: &Solve, settings: Settings, console: &Console) -> Outcome {
    let started = Instant::now();
    console.interrupt.catch();
    cases.is_limited |= args.depth.is_some();
    let total = rounds::run(
        settings,
        args.algorithm.is_hinted() && args.depth.is_none(),
        &mut cases,
        console,
        &|solver, number, case, output| answer(args, solver, number, case, output),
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

/// Returns the line that `--keep-going` prints in place of the answer to an illegal case. Returns `None` if the command
/// must stop instead, either because `failure` is another kind of error or because `--keep-going` was not given.
fn invalid_line(args: &Solve, number: u64, failure: &Failure) -> Option<String> {
    let cause = failure.illegality().filter(|_| args.keep_going)?;
    Some(if args.json {
        format!("{}\n", json!({ "case": number, "answer": null, "invalid": cause }))
    } else {
        format!("invalid: {cause}\n")
    })
}

/// Solves one case, and appends its answer and statistics to the output.
#[inline]
fn answer(
    args: &Solve,
    solver: &mut CaseSolver,
    number: u64,
    case: &Case,
    ChunkOutput { text, total, .. }: &mut ChunkOutput,
) -> Result<(), Failure> {
    let reply = solver.reply(&case.position, args.depth)?;
    total.cases += 1;
    total.work += solver.spent();
    total.unproven |= reply.is_err();

    if args.json {
        let mut object = json!({ "case": number });
        if let Some(name) = solver.problem.position_name(&case.position) {
            object["position"] = json!(name);
        }
        add_reply(&solver.problem, case, &reply, &mut object);
        object["nodes"] = json!(solver.spent().nodes);
        let _ = writeln!(text, "{object}");
    } else {
        write_reply(&solver.problem, case, &reply, text);
    }
    Ok(())
}
