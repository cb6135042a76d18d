//! `explain`: shows the board, the value of every move, and the main line (the principal variation).
//!
//! With `--after`, the command also *reviews* the moves given in that option: it shows how much worse each move was
//! than the best move.

use std::fmt::Write;

use game_shell::erased::{Move, Position, Rules};
use game_shell::explaining::{Explanation, Reviewed, ranges_text, review};
use game_shell::problem::{Case, Problem};
use game_shell::report::Reply;
use game_shell::solving::{CaseSolver, Settings, explanation_json, reviewed_json};
use game_shell::text::{BAD, BOLD, PLAIN, paint};

use super::each_case::report_each;
use crate::args::{Explain, Report, limited};
use crate::cases::{self, Cases};
use crate::console::{Console, note};
use crate::failure::{Outcome, Status};
use crate::journal_file::with_journal;

/// The fraction of the time and node limits that is reserved for reviewing the moves of `--after`.
const REVIEW_SHARE: f64 = 0.25;
/// The node budget for reviewing the moves of `--after`, if the user sets no limit.
const NODES_TO_REVIEW: u64 = 5_000_000;

pub(super) fn run(cases: Cases, args: &Explain, console: &Console) -> Outcome {
    let settings = args.report.limits.settings(&*cases.problem, args.search.algorithm, console);
    let journal = (args.journal.path(), args.report.after.as_deref());
    with_journal(journal, cases, settings, console, |cases, settings| {
        explain(cases, &args.report, settings, console)
    })
}

fn explain(mut cases: Cases, args: &Report, settings: Settings, console: &Console) -> Outcome {
    let problem = &cases.problem.clone();
    let is_limited = cases.is_limited;
    let after = args.after.as_deref();
    cases.is_limited |= after.is_some();
    let budget = settings.budget.first(if after.is_some() { 1.0 - REVIEW_SHARE } else { 1.0 });
    let mut solver = CaseSolver::new(problem, Settings { budget, ..settings.clone() });
    report_each(cases, args, console, |number, case| {
        if let Some(doubt) = case.doubt {
            console.progress.hidden(|| note(format!("case {number}: {doubt}")));
        }
        let (moves, position) = cases::after(problem, &case.position, after, is_limited)?;
        if after.is_some() {
            solver.origin = problem.common_origin().or_else(|| Some(case.position.clone()));
        }
        let explained = solver.explain(&position)?;

        let budget = limited(settings.budget.first(REVIEW_SHARE), NODES_TO_REVIEW);
        let mut reviewer =
            CaseSolver::new(problem, Settings { budget, journal: None, ..settings.clone() });
        reviewer.shares_budget = true;
        let reviewed = review(&problem.situation(&case.position), &moves, |position| {
            reviewer.solve(position)
        })?;

        let text = if args.json {
            let mut object = explanation_json(number, &problem.situation(&position), &explained);
            if after.is_some() {
                object["after"] = reviewed.iter().map(reviewed_json).collect();
            }
            format!("{object}\n")
        } else {
            let as_given = moves.is_empty().then_some(case);
            moves_so_far(&reviewed) + &as_text(problem, number, as_given, &position, &explained)
        };
        Ok((text, if explained.is_ok() { Status::Done } else { Status::Unproven }))
    })
}

/// Formats the review of the `--after` moves, one line for each move.
fn moves_so_far(reviewed: &[Reviewed<'_, Rules>]) -> String {
    let mut text = String::new();
    for (number, one) in (1..).zip(reviewed) {
        let judgement = paint(if one.is_mistake() { BAD } else { PLAIN }, one.judgement());
        let _ = writeln!(text, "{number:>3}. {} {judgement}", one.before.signed_move(one.mv));
    }
    if text.is_empty() {
        text
    } else {
        format!("{}\n{text}\n", paint(BOLD, "The moves so far, each valued for its player:"))
    }
}

/// Formats the explanation of `position`.
///
/// The text may include the answer that `solve` would print for `case`. That answer does not apply once `--after` has
/// changed the position, so the caller then passes `None`.
fn as_text(
    problem: &Problem,
    number: u64,
    case: Option<&Case>,
    position: &Position,
    explained: &Reply<Explanation<Move>>,
) -> String {
    let now = problem.situation(position);
    let title = format!("Case {number}: ");
    match explained {
        &Ok(ref explanation @ Explanation { value, .. }) => {
            let best =
                explanation.moves.iter().find(|valued| valued.1 == value).map(|valued| valued.0);
            let mut remarks = Vec::new();
            if let Some(case) = case
                && let Some(label) = problem.answer_label()
            {
                let answer = problem.question(position).answer(value, best);
                remarks.push(format!("{label}: {}", problem.answer_line(case, &answer)));
            }
            remarks.extend(problem.reason(position));
            explanation.text(&now, &title, &remarks)
        }
        Err(report) => {
            let heading = paint(BOLD, format!("{title}{} to move", now.who()));
            format!(
                "{heading}\n\n{}\n{}\n{}\n",
                now.draw(),
                ranges_text(&now, &report.moves),
                report.line(&now)
            )
        }
    }
}
