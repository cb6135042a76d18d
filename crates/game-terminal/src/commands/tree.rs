//! `tree`: draws an algorithm's search tree as text, Graphviz DOT, SVG or JSON.

use std::sync::{Arc, Once};
use std::time::Duration;

use game_shell::drawing::{Format, Order, draw};
use game_shell::report::Stop;
use game_shell::situation::repeats;
use game_shell::solving::{
    CaseSolver, MAX_TREE_NODES, Settings, TreeOptions, Watcher, node_json, score_json,
};
use game_shell::text::{FAINT, counted, paint};
use search::{Algorithm, Progress};
use serde_json::json;

use crate::args::{Drawing, Tree, name_of};
use crate::cases::{self, Cases};
use crate::console::{Console, note};
use crate::failure::{Failure, Outcome, Status};

/// Once the search has run for this long, the command prints a note on how to shorten the search.
const LONG_TIME: Duration = Duration::from_secs(2);
/// If a drawing has at least this many nodes, the command prints a note on how to make the drawing smaller.
const LONG_DRAWING: usize = 200;

pub(super) fn run(mut cases: Cases, args: &Tree, console: &Console) -> Outcome {
    if args.algorithm == Algorithm::ProofNumber {
        let fix = "choose another --algorithm, or use `compare` to see its node count";
        return Err(Failure::Usage(format!(
            "a proof-number search has no depth-first search tree to draw; {fix}"
        )));
    }
    console.interrupt.catch();
    let shorten_search = match args.algorithm {
        Algorithm::Tuned => "--depth N or --after MOVES shortens the search",
        _ => "--depth N, --after MOVES or --algorithm tuned shortens the search",
    };
    let settings = Settings {
        threads: 1,
        watcher: Some(watcher(console, shorten_search)),
        ..args.limits.settings(&*cases.problem, args.algorithm, console)
    };
    let is_limited = settings.budget.is_limited() || args.depth.is_some();
    cases.is_limited = is_limited || args.after.is_some();
    let problem = &cases.problem.clone();
    let case = cases.nth(args.case, console)?;
    let position =
        cases::unfinished_after(problem, &case.position, args.after.as_deref(), is_limited)?;
    if args.depth.is_none() && repeats(problem.rules(), &position) {
        return Err(Failure::Usage(
            "positions can repeat in this game, so its tree is infinite; set a --depth".into(),
        ));
    }
    let now = problem.situation(&position);

    let order = args.order;
    let algorithm = name_of(args.algorithm);
    let title = &format!("Case {} by {algorithm}: ", args.case);
    let has_pictures = matches!(args.format, Drawing::Svg);

    let mut solver = CaseSolver::new(problem, settings);
    let mut object = json!({ "case": args.case, "algorithm": algorithm, "to_move": now.player_name(now.mover), "value": null, "roots": null });
    let figure = match solver.tree(
        &position,
        TreeOptions { title, levels: args.levels, depth: args.depth, order, has_pictures },
    ) {
        Ok(Ok(figure)) => figure,
        Ok(Err(report)) => {
            report.add_to(&mut object, &now);
            let line = if matches!(args.format, Drawing::Json) {
                object.to_string()
            } else {
                report.line(&now)
            };
            console.print(&(line + "\n"))?;
            note(shorten_search);
            return Ok(Status::Unproven);
        }
        Err(Stop::TooLarge(_)) => {
            let fix = format!(
                "choose fewer than {} with --levels, or a later position with --after",
                counted(args.levels, "level")
            );
            return Err(Failure::Usage(format!(
                "the drawing would have more than {MAX_TREE_NODES} nodes; {fix}"
            )));
        }
        Err(error) => return Err(error.into()),
    };

    console.print(&match args.format {
        Drawing::Text => {
            let mut text = draw(&figure, Format::Text);
            if let Some(question) = problem.question_name() {
                let scope = format!("`compare` counts only {question}, so its counts can differ.");
                text += &format!("\n{}\n", paint(FAINT, scope));
            }
            text
        }
        Drawing::Dot => draw(&figure, Format::Dot),
        Drawing::Svg => draw(&figure, Format::Svg),
        Drawing::Json => {
            let work = figure.stats;
            object["value"] = score_json(figure.value);
            object["depth"] = json!(args.depth);
            object["roots"] = figure.roots.iter().map(|root| node_json(root, true)).collect();
            object["nodes"] = json!(work.nodes);
            object["cutoffs"] = json!(work.cutoffs);
            object["table_hits"] = json!(work.table_hits);
            format!("{object}\n")
        }
    })?;
    if let drawn @ LONG_DRAWING.. = figure.nodes().count() {
        let order = if order == Order::Best { "" } else { ", --order best" };
        note(format!(
            "this drawing has {drawn} nodes; --levels N{order} or --after MOVES shortens it"
        ));
    }
    Ok(Status::Done)
}

/// Returns a progress callback that also prints `advice` once, when the search has run for `LONG_TIME`.
fn watcher(console: &Console, advice: &'static str) -> Watcher {
    let progress = Arc::clone(&console.progress);
    let shown = console.watcher.clone();
    let told = Once::new();
    Arc::new(move |now: &Progress, _| {
        if now.elapsed > LONG_TIME {
            told.call_once(|| progress.hidden(|| note(advice)));
        }
        if let Some(shown) = &shown {
            shown(now, None);
        }
    })
}
