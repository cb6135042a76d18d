//! `tree`: the search that an algorithm made, as text, Graphviz DOT or SVG.

use game_kit::internal::{Figure, counted};
use judge::{CaseSolver, Format, MAX_TREE_NODES, Partial, Settings};
use search::{Algorithm, Error, Score};

use crate::args::{Drawing, Tree};
use crate::cases;
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};

pub(super) fn run<P: Format>(problem: &P, args: &Tree, console: &Console) -> Outcome {
    if args.algorithm.algorithm() == Algorithm::ProofNumber {
        let fix = "choose another --algorithm, or see its counts with `compare`";
        return Err(Failure::Usage(format!(
            "a proof-number search has no tree of windows to draw; {fix}"
        )));
    }
    console.interrupt.catch();
    let settings =
        Settings { threads: 1, ..args.limits.settings(args.algorithm.algorithm(), console) };
    let cases = cases::open(problem, args.file.path.as_deref(), settings.limits.are_set())?;
    let position = cases::nth(cases, args.case, console)?.position;
    let now = problem.situation(&position);
    let unproven = |error: Error<_>, value: Option<Score>| -> Outcome {
        let partial = Partial::from_error(error)?;
        let partial = Partial {
            value: value.or(partial.value),
            missing: "the whole tree and its best line",
            ..partial
        };
        console.print(&(partial.line(&now) + "\n"))?;
        Ok(Status::Unproven)
    };

    let (tree, stats, limits) =
        CaseSolver::new(problem, settings).with(&position, |session, root| {
            (session.ask(|solver| solver.tree(root, args.levels)), session.spent, session.left())
        });
    let tree = match tree {
        Ok(tree) => tree,
        Err(Error::TreeTooLarge) => {
            let fix = format!("choose fewer than {} with --levels", counted(args.levels, "level"));
            return Err(Failure::Usage(format!(
                "the drawing would have more than {MAX_TREE_NODES} nodes; {fix}"
            )));
        }
        Err(error) => return unproven(error, None),
    };
    // Every algorithm has the same best line, and the tuned one finds it soonest.
    let mut tuned =
        CaseSolver::new(problem, Settings { algorithm: Algorithm::Tuned, limits, ..settings });
    let line =
        match tuned.with(&position, |session, root| session.ask(|solver| solver.best_line(root))) {
            Ok(line) => line,
            Err(error) => return unproven(error, Some(tree.value())),
        };

    let format = match args.format {
        Drawing::Text => game_kit::Format::Text,
        Drawing::Dot => game_kit::Format::Dot,
        Drawing::Svg => game_kit::Format::Svg,
    };
    let title = format!("Case {} by {}: ", args.case, args.algorithm.name());
    console.print(
        &Figure::new(&now, &tree, &line, &title, stats, format == game_kit::Format::Svg)
            .draw(format),
    )?;
    Ok(Status::Done)
}
