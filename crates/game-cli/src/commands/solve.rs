//! `solve`: judge input to judge output.

use std::fmt::Write;
use std::time::Instant;

use bytesize::ByteSize;
use search::Algorithm;
use serde_json::json;

use super::answer::Reply;
use super::rounds::{self, Piece};
use crate::args::Solve;
use crate::cases::Cases;
use crate::failure::{Failure, Outcome, Status};
use crate::session::Desk;
use crate::style::tell;
use crate::wording::duration;
use crate::{Program, counted, interrupt, progress};

pub(super) fn run<P: Program>(problem: &P, args: &Solve) -> Outcome {
    let started = Instant::now();
    interrupt::catch();
    let settings = args.limits.settings(args.algorithm.algorithm());
    let limited = settings.is_limited() || args.depth.is_some();
    let mut cases = Cases::open(problem, args.file.path.as_deref(), limited)?;
    let teams = settings.algorithm == Algorithm::Tuned && args.depth.is_none();
    let total = rounds::run(problem, settings, teams, &mut cases, &|desk, number, case, piece| {
        write_reply(args, desk, number, case, piece)
    })?;

    progress::hidden(|| cases.warn());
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
    if interrupt::requested() {
        tell(format!("interrupted after {}", counted(total.cases, "case")));
    }
    Ok(if total.unproven || interrupt::requested() { Status::Unproven } else { Status::Done })
}

#[inline]
fn write_reply<P: Program>(
    args: &Solve,
    desk: &mut Desk<'_, P>,
    number: u64,
    case: &P::Case,
    Piece { text, total, .. }: &mut Piece,
) -> Result<(), Failure> {
    let reply = desk.reply(case, args.depth)?;
    total.cases += 1;
    total.work.add(desk.work());
    total.unproven |= matches!(reply, Reply::Unproven(_));

    if args.json {
        let mut object = json!({ "case": number });
        reply.add_to(&mut object, desk.problem, case);
        object["nodes"] = json!(desk.work().nodes);
        let _ = write!(text, "{object}");
    } else {
        if P::follows_gap(case) {
            text.push('\n');
        }
        match reply {
            Reply::Proven(answer) => desk.problem.write_answer(case, &answer, text),
            Reply::Unproven(partial) => *text += &partial.line(desk.problem, case),
        }
    }
    text.push('\n');
    Ok(())
}
