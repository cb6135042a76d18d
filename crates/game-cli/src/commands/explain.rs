//! `explain`: the board, every move's value and the main line, and how the user's own moves have fared.

use std::fmt::Write;

use game_kit::explaining::{Reviewed, review};
use game_kit::solving::{
    CaseOf, CaseSolver, Explained, Move, Position, Problem, ReviewedJson, Settings,
};
use game_kit::text::{BAD, BOLD, PLAIN, paint};
use serde_json::json;

use super::each_case::report_each;
use crate::args::{Explain, Report};
use crate::cases;
use crate::console::{Console, note};
use crate::failure::{Outcome, Status};
use crate::journal_file::with_journal;
use crate::source::Source;

/// Reviewing the moves of `--after` gets this part of the limits, or with none, this many nodes.
const REVIEW_SHARE: f64 = 0.25;
const NODES_TO_REVIEW: u64 = 5_000_000;

pub(super) fn run<P: Problem>(
    problem: &P,
    source: Source<P>,
    args: &Explain,
    console: &Console,
) -> Outcome {
    let settings = args.report.limits.settings(args.algorithm.algorithm(), console);
    let journal = (args.journal.path(), args.report.after.as_deref());
    with_journal(journal, problem, source, settings, console, |source, settings| {
        explain(problem, source, &args.report, settings, console)
    })
}

fn explain<P: Problem>(
    problem: &P,
    source: Source<P>,
    args: &Report,
    settings: Settings<'_>,
    console: &Console,
) -> Outcome {
    let is_limited = settings.may_run_long();
    let budget = settings.budget.first(if args.after.is_some() { 1.0 - REVIEW_SHARE } else { 1.0 });
    let mut solver = CaseSolver::new(problem, Settings { budget, ..settings.clone() });
    report_each(
        problem,
        source,
        args,
        console,
        is_limited || args.after.is_some(),
        |number, case| {
            if let Some(doubt) = case.doubt {
                console.progress.hidden(|| note(format!("case {number}: {doubt}")));
            }
            let (moves, position) =
                cases::after(problem, &case.position, args.after.as_deref(), is_limited)?;
            if args.after.is_some() && P::HAS_JUDGE {
                solver.origin = Some(case.position.clone());
            }
            let explained = solver.explain(&position)?;

            let budget = settings.budget.first(REVIEW_SHARE);
            let budget =
                if budget.is_limited() { budget } else { budget.nodes(NODES_TO_REVIEW) }.pooled();
            let mut reviewer =
                CaseSolver::new(problem, Settings { budget, journal: None, ..settings });
            let reviewed = review(&problem.situation(&case.position), &moves, |position| {
                reviewer.solve(position)
            })?;

            let text = if args.json {
                let mut object = explained.json(number, &problem.situation(&position));
                if args.after.is_some() {
                    object["after"] =
                        json!(reviewed.iter().map(ReviewedJson::new).collect::<Vec<_>>());
                }
                format!("{object}\n")
            } else {
                let judged = (P::HAS_JUDGE && moves.is_empty()).then_some(case);
                moves_so_far(&reviewed) + &as_text(problem, number, judged, &position, &explained)
            };
            Ok((
                text,
                if matches!(explained, Explained::Whole(_)) {
                    Status::Done
                } else {
                    Status::Unproven
                },
            ))
        },
    )
}

fn moves_so_far<N: game_kit::Notation>(reviewed: &[Reviewed<'_, N>]) -> String {
    let mut text = String::new();
    for (number, one) in (1..).zip(reviewed) {
        let judgement = paint(if one.is_mistake() { BAD } else { PLAIN }, one.judgement());
        let _ = writeln!(text, "{number:>3}. {} {judgement}", one.before.signed_move(one.mv));
    }
    if text.is_empty() {
        text
    } else {
        format!("{}\n{text}\n", paint(BOLD, "The moves so far, each for its own player:"))
    }
}

/// The judge has an answer only for a `case` as it was given.
fn as_text<P: Problem>(
    problem: &P,
    number: u64,
    case: Option<&CaseOf<P>>,
    position: &Position<P>,
    explained: &Explained<Move<P>>,
) -> String {
    let (now, title) = (problem.situation(position), format!("Case {number}: "));
    match explained {
        Explained::Whole(explanation) => {
            let (value, best) =
                (explanation.analysis.value, explanation.analysis.best_moves().next());
            let answer = case.map(|case| {
                problem.answer_line(case, &problem.question(position).answer(value, best))
            });
            let remarks = answer
                .map(|answer| format!("The judge's answer: {answer}"))
                .into_iter()
                .chain(problem.reason(position));
            explanation.text(&now, &title, &remarks.collect::<Vec<_>>())
        }
        Explained::Part(partial, ranges) => {
            let heading = paint(BOLD, format!("{title}{} to move", now.who()));
            format!("{heading}\n\n{}\n{}\n{}\n", now.draw(), now.ranges(ranges), partial.line(&now))
        }
    }
}
