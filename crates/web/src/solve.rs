//! The judge's answers, and the explanation of one position.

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
/// A case is easy if it takes no more nodes than this.
const EASY_NODES: u64 = 50_000;
/// Easy answers are handed over after this long, so that they show as they come and a stop loses few.
const BATCH_TIME: Duration = Duration::from_millis(250);

fn settings(request: &Request<'_>) -> Result<Settings, Refusal> {
    let seconds = request.number("seconds", 1..=MOST_SECONDS)?;
    // A case has one limit for its answer and its explanation together.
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

/// The answers to some cases, from the request's `case` on. A case that is not easy gets `null`.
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

/// The answer to the request's `case`, or what its time limit leaves of that.
pub fn answer<P: PageGame>(request: &Request<'_>) -> Replied {
    let Chosen { problem, case, .. } = Chosen::<P>::new(request)?;
    let case = case.map(|position| problem.erase(&position));
    let mut solver = CaseSolver::new(&problem.erased(), settings(request)?);
    let start = request.now();
    let reply = solver.reply(&case.position, None)?;
    Ok(answered(&solver, &case, &reply, request.now() - start))
}

/// What `solve` prints for a case, and the milliseconds of its limit that are `spent`.
fn answered(solver: &CaseSolver, case: &Case, reply: &Reply, spent: Duration) -> Value {
    let mut text = String::new();
    write_reply(&solver.problem, case, reply, &mut text);
    let verdict = match reply {
        Ok(_) => format!("the judge's answer is proven: {}", text.trim()),
        Err(_) => text.trim().into(),
    };
    json!({ "text": text, "verdict": verdict, "spent": spent.as_millis() as u32 })
}

/// What `explain` says of a game that is not over.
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
