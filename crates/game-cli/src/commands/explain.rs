//! `explain`: the board, every move's value and the main line, and how the user's own moves have fared.

use std::fmt::Write;

use game_kit::internal::{BAD, BOLD, PLAIN, Reviewed, paint, review};
use judge::{
    CaseOf, CaseSolver, Explained, Format, Limits, Move, Position, Searched, Settings,
    reviewed_json,
};

use super::each_case::report_each;
use crate::args::{Explain, Report};
use crate::cases;
use crate::console::{Console, note};
use crate::failure::{Outcome, Status};
use crate::journal_file::with_journal;
use crate::source::Source;

/// With no limit set, reviewing the moves of `--after` stops at about this many nodes.
const NODES_TO_REVIEW: u64 = 5_000_000;

pub(super) fn run<P: Format>(
    problem: &P,
    source: Source,
    args: &Explain,
    console: &Console,
) -> Outcome {
    let settings = args.report.limits.settings(args.algorithm.algorithm(), console);
    let journal = (args.journal.path(), args.report.after.as_deref());
    with_journal(journal, problem, source, settings, console, |source, settings| {
        explain(problem, source, &args.report, settings, console)
    })
}

fn explain<P: Format>(
    problem: &P,
    source: Source,
    args: &Report,
    settings: Settings<'_>,
    console: &Console,
) -> Outcome {
    let (mut solver, is_limited) = (CaseSolver::new(problem, settings), settings.may_run_long());
    report_each(
        problem,
        source,
        args,
        console,
        is_limited || args.after.is_some(),
        |number, case| {
            if let Some(doubt) = problem.doubt(&case.position) {
                console.progress.hidden(|| note(format!("case {number}: {doubt}")));
            }
            let (moves, position) =
                cases::after(problem, &case.position, args.after.as_deref(), is_limited)?;
            // The review has a quarter of the limits.
            solver.settings.limits =
                if moves.is_empty() { settings.limits } else { quarters(settings.limits, 3) };
            let explained = solver.explain(&position)?;
            let reviewed = review_within(problem, settings, &case.position, &moves)?;

            let text = if args.json {
                let mut object = explained.json(number, &problem.situation(&position));
                if args.after.is_some() {
                    object["after"] = reviewed.iter().map(reviewed_json).collect();
                }
                format!("{object}\n")
            } else {
                moves_so_far(&reviewed)
                    + &as_text(
                        problem,
                        number,
                        moves.is_empty().then_some(case),
                        &position,
                        &explained,
                    )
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

fn quarters(limits: Limits<'_>, count: u32) -> Limits<'_> {
    let nodes = limits.nodes.map(|nodes| nodes / 4 * u64::from(count));
    Limits { time: limits.time.map(|time| time / 4 * count), nodes, ..limits }
}

fn review_within<'a, P: Format>(
    problem: &'a P,
    settings: Settings<'_>,
    start: &Position<P>,
    moves: &[Move<P>],
) -> Searched<P, Vec<Reviewed<'a, P::Rules>>> {
    let mut limits = quarters(settings.limits, 1);
    if !limits.are_set() {
        limits.nodes = Some(NODES_TO_REVIEW);
    }
    let (started, mut solver) =
        (limits.now(), CaseSolver::new(problem, Settings { limits, journal: None, ..settings }));
    review(&problem.situation(start), moves, |position| {
        let left = &mut solver.settings.limits;
        left.time =
            limits.time.map(|time| time.saturating_sub(limits.now().saturating_sub(started)));
        left.nodes = left.nodes.map(|nodes| nodes.saturating_sub(solver.spent.nodes));
        solver.solve(position)
    })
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
fn as_text<P: Format>(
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
            let answer = case
                .map(|case| problem.answer_line(case, &problem.answer_from(position, value, best)));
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
