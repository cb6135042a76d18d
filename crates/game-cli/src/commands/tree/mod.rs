//! `tree`: the search that an algorithm made, as text, Graphviz DOT or SVG.

mod dot;
mod svg;
mod text;

use search::{Error, Node, Score, Source};

use super::answer::Partial;
use super::print;
use crate::args::{Drawing, Tree};
use crate::cases::Cases;
use crate::failure::{Failure, Outcome, Status};
use crate::session::{Desk, MAX_TREE_NODES, Settings};
use crate::wording::{player, result, verdict};
use crate::{Move, Program, Sketch, counted, interrupt};

/// All that a drawing says, in words.
struct Figure {
    title: Vec<String>,
    roots: Vec<Stop>,
}

/// One node.
struct Stop {
    /// The move that led here, or which visit to the root this is.
    name: String,
    is_max: bool,
    window: String,
    result: String,
    kind: Kind,
    /// The nodes in a subtree that is not drawn.
    folded: Option<u64>,
    is_best: bool,
    sketch: Sketch,
    children: Vec<Stop>,
    skipped: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Searched,
    CutOff,
    TableHit,
    Hint,
    End,
}

impl Kind {
    const ALL: [Self; 5] = [Self::Searched, Self::CutOff, Self::TableHit, Self::Hint, Self::End];

    fn name(self) -> &'static str {
        match self {
            Self::Searched => "searched",
            Self::CutOff => "cut-off",
            Self::TableHit => "table hit",
            Self::Hint => "by hint",
            Self::End => "game over",
        }
    }

    fn fill(self) -> &'static str {
        match self {
            Self::Searched => "#ffffff",
            Self::CutOff => "#fde0dc",
            Self::TableHit => "#d5f0f5",
            Self::Hint => "#fdf3cf",
            Self::End => "#e9e9e9",
        }
    }
}

const BEST_COLOUR: &str = "#15803d";

impl Stop {
    fn role(&self) -> &'static str {
        if self.is_max { "max" } else { "min" }
    }

    /// What happened here, beyond an ordinary search.
    fn notes(&self) -> Vec<String> {
        let kind = (self.kind != Kind::Searched).then(|| self.kind.name().into());
        kind.into_iter().chain(self.folded.map(|nodes| counted(nodes, "node"))).collect()
    }

    /// The lines of a box in a picture.
    fn lines(&self) -> Vec<String> {
        let head =
            [format!("{} {}", self.name, self.role()), self.window.clone(), self.result.clone()];
        head.into_iter().chain(self.notes()).collect()
    }

    /// The lines of the box for the moves that were not searched.
    fn skipped_lines(&self) -> Vec<String> {
        let per_line = self.skipped.len().div_ceil(6).max(1);
        let moves = self.skipped.chunks(per_line).map(|moves| moves.join(", "));
        ["skipped".into()].into_iter().chain(moves).collect()
    }
}

pub(super) fn run<P: Program>(problem: &P, args: &Tree) -> Outcome {
    interrupt::catch();
    let settings = Settings { threads: 1, ..args.limits.settings(args.algorithm.algorithm()) };
    let case =
        Cases::open(problem, args.file.path.as_deref(), settings.is_limited())?.nth(args.case)?;
    let too_large = || {
        let fix = format!("choose fewer than {} with --levels", counted(args.levels, "level"));
        Failure::Usage(format!("the drawing would have more than {MAX_TREE_NODES} nodes; {fix}"))
    };

    let mut desk = Desk::new(problem, settings);
    let (session, position) = desk.open(&case);
    let searched = session.ask(|solver| solver.tree(&position, args.levels));
    let work = session.work;
    let tree = match searched {
        Ok(tree) => tree,
        Err(Error::TreeTooLarge) => return Err(too_large()),
        Err(error) => return unproven(problem, &case, Partial::from_error(error)?),
    };
    // Every algorithm has the same best line, and the tuned one finds it soonest.
    desk = Desk::new(
        problem,
        Settings { algorithm: search::Algorithm::Tuned, ..desk.settings_left() },
    );
    let (session, position) = desk.open(&case);
    let line = match session.ask(|solver| solver.best_line(&position)) {
        Ok(line) => line,
        Err(error) => {
            let partial = Partial { value: Some(tree.value()), ..Partial::from_error(error)? };
            return unproven(problem, &case, partial);
        }
    };

    let describer = Describer { problem, root: &case };
    let roots = (1..).zip(tree.roots()).map(|(visit, root)| {
        let name = if tree.roots().len() > 1 { format!("pass {visit}") } else { "root".into() };
        describer.stop(root, &case, name, Some(&line))
    });
    let (who, algorithm) = (player::<P>(P::to_move(&case)), args.algorithm.name());
    let counts = [(work.nodes, "node"), (work.cutoffs, "cut-off"), (work.table_hits, "table hit")];
    let title = vec![
        format!("Case {} by {algorithm}: {}", args.case, verdict::<P>(&case, tree.value())),
        counts.map(|(count, noun)| counted(count, noun)).join(", "),
        format!("Values are for {who}, who is max. α and β are the window on entry."),
    ];
    let figure = Figure { title, roots: roots.collect() };
    print(&match args.format {
        Drawing::Text => text::draw(&figure),
        Drawing::Dot => dot::draw(&figure),
        Drawing::Svg => svg::draw(&figure, P::PLAYERS),
    })?;
    Ok(Status::Done)
}

fn unproven<P: Program>(problem: &P, case: &P::Case, partial: Partial) -> Outcome {
    let partial = Partial { missing: "the whole tree and its best line", ..partial };
    print(&(partial.line(problem, case) + "\n")).map(|()| Status::Unproven)
}

struct Describer<'a, P: Program> {
    problem: &'a P,
    root: &'a P::Case,
}

impl<P: Program> Describer<'_, P> {
    /// `line` is the rest of the best line, if the node is on it.
    fn stop(
        &self,
        node: &Node<P::Game>,
        case: &P::Case,
        name: String,
        line: Option<&[Move]>,
    ) -> Stop {
        let name_of = |mv: Move| self.problem.move_name(case, mv);
        let children = node.children().iter().filter_map(|child| {
            let mv = child.last_move()?;
            let line = line.and_then(|line| line.strip_prefix(&[mv]));
            Some(self.stop(child, &self.problem.after(case, mv), name_of(mv), line))
        });
        let shown = |value: Score| result::<P>(self.root, value);
        let (alpha, beta) = node.window();
        let alpha = alpha.map_or("-∞".into(), |alpha| shown(alpha).to_string());
        // Rounded up, where `shown` rounds down, so that a window never closes.
        let beta = beta.map_or("∞".into(), |beta| (shown(beta - 1) + 1).to_string());
        Stop {
            name,
            is_max: node.is_max(),
            window: format!("α={alpha} β={beta}"),
            result: match (node.result().lower(), node.result().upper()) {
                (Some(value), Some(_)) => format!("= {}", shown(value)),
                (Some(lower), None) => format!("≥ {}", shown(lower)),
                (None, upper) => format!("≤ {}", shown(upper.unwrap_or_default())),
            },
            kind: match node.source() {
                Source::Outcome => Kind::End,
                Source::Hint => Kind::Hint,
                Source::Table => Kind::TableHit,
                _ if node.is_cut_off() => Kind::CutOff,
                _ => Kind::Searched,
            },
            folded: Some(node.nodes()).filter(|&nodes| nodes > 1 && node.children().is_empty()),
            is_best: line.is_some(),
            sketch: self.problem.sketch(case),
            children: children.collect(),
            skipped: node.skipped().iter().map(|&mv| name_of(mv)).collect(),
        }
    }
}
