//! Handles the requests from the page's Solve view. The input is a contest's input file, and each position in it is
//! called a *case*. A request asks either for the contest's answer to some cases, or for an explanation of one
//! position.

use std::time::Duration;

use game_shell::problem::Case;
use game_shell::report::Reply;
use game_shell::solving::{CaseSolver, Settings, write_reply};
use game_shell::text::signed;
use search::Bounds;
use serde_json::{Value, json};

use crate::games::PageGame;
use crate::reading::{Chosen, Reading};
use crate::request::{Refusal, Replied, Request};

const MOST_SECONDS: u32 = 3600;
/// The node budget for each case in `easy_answers`, which makes a quick first pass over all cases. A case that is
/// solved within this budget is called *easy*.
const EASY_NODES: u64 = 50_000;
/// The time after which `easy_answers` stops, and returns the batch of answers that it has so far. Short batches let
/// the page show answers as they are found. They also mean that little work is lost if the user presses Stop.
const BATCH_TIME: Duration = Duration::from_millis(250);

fn settings(request: &Request<'_>) -> Result<Settings, Refusal> {
    let seconds = request.number("seconds", 1..=MOST_SECONDS)?;
    // The page first requests a case's answer and then its explanation, and one time limit covers both requests.
    // `spent` is the time that finding the answer has already used.
    let spent = Duration::from_millis(request.number("spent", 0..=u32::MAX)?.unwrap_or(0).into());
    Ok(request
        .settings(seconds.map(|seconds| Duration::from_secs(seconds.into()).saturating_sub(spent))))
}

pub fn read<P: PageGame>(request: &Request<'_>) -> Replied {
    let Reading { input, cases, notes, fault, .. } = Reading::<P>::new(request)?;
    Ok(
        json!({ "input": input, "cases": cases.len(), "notes": notes, "fault": fault.map(|fault| fault.0) }),
    )
}

/// Solves a batch of consecutive cases, starting at the case number in the request's `case` field. If a case needs more
/// than [`EASY_NODES`] nodes, its answer is `null`.
pub fn easy_answers<P: PageGame>(request: &Request<'_>) -> Replied {
    let Reading { problem, cases, .. } = Reading::<P>::new(request)?;
    let first = request.number("case", 1..=cases.len() as u32)?.unwrap_or(1) as usize - 1;
    let mut settings = request.settings(None);
    settings.budget = settings.budget.nodes(EASY_NODES);
    let mut solver = CaseSolver::new(&problem.erased(), settings);
    let start = request.now();
    let mut answers = Vec::new();
    for case in cases.into_iter().skip(first) {
        let case = case.map(|position| problem.erase(&position));
        let reply = solver.reply(&case.position, None)?;
        answers.push(reply.is_ok().then(|| answered(&solver, &case, &reply, Duration::ZERO)));
        if request.now() - start >= BATCH_TIME {
            break;
        }
    }
    Ok(json!({ "cases": answers }))
}

/// Solves the one case that the request selects. If the time limit is reached, the reply says what has been proven so
/// far.
pub fn answer<P: PageGame>(request: &Request<'_>) -> Replied {
    let Chosen { problem, case, .. } = Chosen::<P>::new(request)?;
    let case = case.map(|position| problem.erase(&position));
    let mut solver = CaseSolver::new(&problem.erased(), settings(request)?);
    let start = request.now();
    let reply = solver.reply(&case.position, None)?;
    Ok(answered(&solver, &case, &reply, request.now() - start))
}

/// Builds the JSON for one answer. The field `text` is what the `solve` command would print, `verdict` is a one-line
/// summary, and `spent` is the solving time in milliseconds.
fn answered(solver: &CaseSolver, case: &Case, reply: &Reply, spent: Duration) -> Value {
    let mut text = String::new();
    write_reply(&solver.problem, case, reply, &mut text);
    let verdict = match reply {
        Ok(_) => format!("the judge's answer is proven: {}", text.trim()),
        Err(_) => text.trim().into(),
    };
    json!({ "text": text, "verdict": verdict, "spent": spent.as_millis() as u32 })
}

/// Explains a position in which the game is not over, as the `explain` command does. The reply gives the result, the
/// value of each move, and the main line (principal variation).
pub fn explain<P: PageGame>(request: &Request<'_>) -> Replied {
    let (mut solver, position) = Chosen::<P>::new(request)?.solver(settings(request)?);
    let explained = solver.explain(&position)?;
    let problem = &solver.problem;
    let now = problem.situation(&position);
    let label = |(mv, text, is_best): (u32, String, bool)| json!({ "name": now.move_name(mv), "text": text, "best": is_best });
    Ok(match explained {
        Ok(explanation) => {
            let line = now.along(&explanation.main_line).into_iter().map(|(now, mv)| {
                json!({ "name": now.move_name(mv), "by": now.mover, "reason": now.describe(mv) })
            });
            json!({
                "whole": true,
                "verdict": explanation.conclusion(&now),
                "reason": problem.reason(&position),
                "legend": explanation.legend(&now),
                "labels": explanation.labels(&now).into_iter().map(label).collect::<Value>(),
                "line": line.collect::<Value>(),
            })
        }
        Err(report) => {
            let labels = report
                .moves
                .iter()
                .map(|&(mv, worth)| label((mv, short(now.results(worth)), false)));
            json!({
                "whole": false,
                "verdict": report.line(&now),
                "reason": null,
                "legend": format!("The time ran out. Each move shows its result for {} if that is proven, and ? if not.", now.who()),
                "labels": labels.collect::<Value>(),
                "line": [],
            })
        }
    })
}

fn short(results: Bounds) -> String {
    results.value().map_or("?".into(), signed)
}
