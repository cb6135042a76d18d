//! `tree`: the search that an algorithm made, as text, Graphviz DOT, SVG or JSON.

use std::sync::{Arc, Once};
use std::time::Duration;

use game_kit::drawing::Order;
use game_kit::solving::{
    CaseSolver, MAX_TREE_NODES, NodeJson, Problem, Reply, Settings, TreeOptions, Watcher,
    score_json,
};
use game_kit::text::{FAINT, counted, paint};
use search::{Algorithm, Error, Length, Progress};
use serde_json::json;

use crate::args::{Drawing, MoveOrder, Tree};
use crate::cases;
use crate::console::{Console, note};
use crate::failure::{Failure, Outcome, Status};
use crate::source::Source;

/// A search that runs longer, or a drawing with more nodes, is told how to be shorter.
const LONG_TIME: Duration = Duration::from_secs(2);
const LONG_DRAWING: usize = 200;

pub(super) fn run<P: Problem>(
    problem: &P,
    source: Source<P>,
    args: &Tree,
    console: &Console,
) -> Outcome {
    if args.algorithm.algorithm() == Algorithm::ProofNumber {
        let fix = "choose another --algorithm, or see its counts with `compare`";
        return Err(Failure::Usage(format!(
            "a proof-number search has no tree of windows to draw; {fix}"
        )));
    }
    console.interrupt.catch();
    let shorten_search = match args.algorithm.algorithm() {
        Algorithm::Tuned => "--depth N or --after MOVES shortens the search",
        _ => "--depth N, --after MOVES or --algorithm tuned shortens the search",
    };
    let watcher = watcher(console, shorten_search);
    let settings = Settings {
        threads: 1,
        watcher: Some(&watcher),
        ..args.limits.settings(args.algorithm.algorithm(), console)
    };
    let is_limited = settings.budget.is_limited() || args.depth.is_some();
    let case =
        cases::nth(source.cases(problem, is_limited || args.after.is_some()), args.case, console)?;
    let position =
        cases::unfinished_after(problem, &case.position, args.after.as_deref(), is_limited)?;
    let now = problem.situation(&position);

    let order = match args.order {
        MoveOrder::Given => Order::Given,
        MoveOrder::Best => Order::Best,
        MoveOrder::Worst => Order::Worst,
    };
    let title = &format!("Case {} by {}: ", args.case, args.algorithm.name());
    let has_pictures = matches!(args.format, Drawing::Svg);
    let mut solver = CaseSolver::new(problem, settings);
    let mut object = json!({ "case": args.case, "algorithm": args.algorithm.name(), "to_move": now.player_name(now.mover), "value": null, "roots": null });
    let figure = match solver.tree(
        &position,
        TreeOptions { title, levels: args.levels, depth: args.depth, order, has_pictures },
    ) {
        Ok(Reply::Proven(figure)) => figure,
        Ok(Reply::Unproven(partial)) => {
            partial.add_to(&mut object, &now);
            let line = if matches!(args.format, Drawing::Json) {
                object.to_string()
            } else {
                partial.line(&now)
            };
            console.print(&(line + "\n"))?;
            note(shorten_search);
            return Ok(Status::Unproven);
        }
        Err(Error::TreeTooLarge) => {
            let fix = format!(
                "choose fewer than {} with --levels, or start later with --after",
                counted(args.levels, "level")
            );
            return Err(Failure::Usage(format!(
                "the drawing would have more than {MAX_TREE_NODES} nodes; {fix}"
            )));
        }
        Err(Error::TooDeep) if Length::of(problem.rules(), &position).repeats() => {
            return Err(Failure::Usage(
                "the tree of a game that repeats has no end; set a --depth".into(),
            ));
        }
        Err(error) => return Err(error.into()),
    };

    console.print(&match args.format {
        Drawing::Text if !P::HAS_JUDGE => figure.draw(game_kit::Format::Text),
        Drawing::Text => {
            let scope = "`compare` counts only the judge's question, so its counts can differ.";
            format!("{}\n{}\n", figure.draw(game_kit::Format::Text), paint(FAINT, scope))
        }
        Drawing::Dot => figure.draw(game_kit::Format::Dot),
        Drawing::Svg => figure.draw(game_kit::Format::Svg),
        Drawing::Json => {
            let work = solver.spent;
            (object["value"], object["depth"]) = (score_json(figure.value), json!(args.depth));
            object["roots"] = json!(figure.roots.iter().map(NodeJson::root).collect::<Vec<_>>());
            (object["nodes"], object["cutoffs"], object["table_hits"]) =
                (json!(work.nodes), json!(work.cutoffs), json!(work.table_hits));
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

/// Shows progress, and gives `advice` once the search has run long.
fn watcher(console: &Console, advice: &'static str) -> Watcher {
    let (progress, shown, told) =
        (Arc::clone(&console.progress), console.watcher.clone(), Once::new());
    Arc::new(move |now: &Progress, _| {
        if now.elapsed > LONG_TIME {
            told.call_once(|| progress.hidden(|| note(advice)));
        }
        shown.iter().for_each(|shown| shown(now, None));
    })
}
