//! Answers the requests of the page's Learn view. The view can ask for the steps of a search, for an SVG drawing of the
//! search, or for a check of a student's answers to an exercise.
//!
//! Every reply is derived from the record of an actual search, which the `textbook` module runs. A *memo* is that
//! search's transposition table.
//!
//! Courses teach slightly different variants of alpha-beta. A *convention* selects one variant by making three choices:
//! whether to cut when α = β, whether to be fail-soft or fail-hard, and whether to search children from the left or
//! from the right.

mod exercise;
mod game_tree;
mod outline;
mod pseudocode;
mod source;
mod steps;
mod trees;

use game_shell::drawing::{Figure, Format, Order, draw};
use game_shell::erased::Position;
use game_shell::solving::{CaseSolver, MAX_TREE_NODES};
use game_shell::text::listed;
use serde_json::{Value, json};

use self::exercise::{Marking, Working};
use self::game_tree::{GameTree, Horizon, Owned};
use self::outline::Outline;
use self::source::{Detail, Source, rests_on_estimates};
use self::steps::Conclusion;
pub use self::trees::random_tree;
use crate::games::PageGame;
use crate::reading::Chosen;
use crate::request::{Refusal, Replied, Request};
use crate::textbook::{Convention, Memo, Rules};

/// The algorithms that the user can choose, as `(name, (prunes, memo))`. The last algorithm is deliberately wrong: it
/// stores bounds in its transposition table as if they were exact values.
const METHODS: [(&str, (bool, Memo)); 5] = [
    ("minimax", (false, Memo::None)),
    ("alpha-beta", (true, Memo::None)),
    ("memo", (false, Memo::Bounds)),
    ("alpha-beta-memo", (true, Memo::Bounds)),
    ("wrong-memo", (true, Memo::Values)),
];
/// The maximum number of nodes in a tree that is shown in full. Showing a tree in full means also showing the branches
/// that the search skips.
const MOST_SHOWN: u64 = 400;
/// Keeps a game's precomputed lookup tables small. To estimate values at the depth limit, the Learn view has the solver
/// build its optimised version of the game. This node budget limits the memory for that version's tables.
const NODES_FOR_HINTS: u64 = 200_000;

pub fn on_textbook(request: &Request<'_>) -> Replied {
    Lecture::new(&trees::read(request.whole_text("tree").unwrap_or_default())?, request)?
        .reply(request)
}

pub fn on_game<P: PageGame>(request: &Request<'_>) -> Replied {
    let mut settings = request.settings(None);
    settings.budget = settings.budget.nodes(NODES_FOR_HINTS);
    let (solver, position) = Chosen::<P>::new(request)?.solver(settings);
    on_position(request, solver, &position, |position| P::owned(position.get()))
}

fn on_position(
    request: &Request<'_>,
    mut solver: CaseSolver,
    position: &Position,
    owned: Owned,
) -> Replied {
    let problem = solver.problem.clone();
    let reply = |horizon: Option<Horizon<'_>>| {
        let tree = GameTree::new(problem.situation(position), horizon, owned);
        Lecture::new(&tree, request)?.reply(request)
    };
    let Some(depth) = request.number("depth", 1..=64)? else { return reply(None) };
    // The solver does not search here. It only builds its optimised version of the game, which can estimate the values
    // of the positions at the depth limit.
    solver.with(position, |engine, root| {
        Ok(reply(Some(Horizon { depth, game: engine.game(), root: root.clone() })))
    })?
}

/// Combines an algorithm from [`METHODS`] with the user's choice of convention. The flags `is_strict` and `is_hard`
/// apply only to alpha-beta, so they are turned off for an algorithm that does not prune.
fn rules((prunes, memo): (bool, Memo), chosen: Convention) -> Rules {
    Rules {
        prunes,
        memo,
        convention: Convention {
            is_strict: chosen.is_strict && prunes,
            is_hard: chosen.is_hard && prunes,
            ..chosen
        },
    }
}

/// The settings of one search that the Learn view shows: the tree, the algorithm, the variant of alpha-beta and the
/// move ordering.
struct Lecture<'a, S> {
    source: &'a S,
    method: (bool, Memo),
    convention: Convention,
    /// The order of the moves in the picture, from left to right. A right-to-left search tries the moves in the reverse
    /// of this order.
    order: Order,
}

impl<'a, S: Source> Lecture<'a, S> {
    fn new(source: &'a S, request: &Request<'_>) -> Result<Self, Refusal> {
        let convention = Convention {
            is_strict: request.choice("ties", &[("cut", false), ("searched", true)])?,
            is_hard: request.choice("fail", &[("soft", false), ("hard", true)])?,
            is_right_to_left: request
                .choice("direction", &[("rightward", false), ("leftward", true)])?,
        };
        Ok(Self {
            source,
            method: request.choice("algorithm", &METHODS)?,
            convention,
            order: request.choice("order", &Order::NAMED)?.as_drawn(convention.is_right_to_left),
        })
    }

    fn rules(&self) -> Rules {
        rules(self.method, self.convention)
    }

    fn reply(&self, request: &Request<'_>) -> Replied {
        match request.text("ask") {
            Some("svg") if request.text("blank").is_some() => self.blank_svg(),
            Some("svg") => {
                Ok(json!({ "svg": draw(&self.searched(Detail::Pictures)?, Format::Svg) }))
            }
            Some("check") => self.check(&Working::read(request)?),
            _ => self.with_outline(|outline, searched| self.steps(outline, searched)),
        }
    }

    fn searched(&self, detail: Detail) -> Result<Figure, Refusal> {
        let too_large = || {
            format!(
                "this search has more than {MAX_TREE_NODES} nodes; choose a smaller depth, or a later position"
            )
        };
        Ok(self.source.record(self.rules(), self.order, detail)?.ok_or_else(too_large)?)
    }

    /// Runs the search, and calls `then` with the tree to display and the record of the search.
    fn with_outline<T>(&self, then: impl FnOnce(&Outline<'_>, &Figure) -> T) -> Result<T, Refusal> {
        let searched = self.searched(Detail::Nodes)?;
        let whole =
            self.source.whole(self.order, self.convention.is_right_to_left, Detail::Nodes)?;
        let shown =
            whole.as_ref().map(|whole| &whole.roots[0]).filter(|root| root.nodes <= MOST_SHOWN);
        let given = shown
            .map(|_| self.source.whole(Order::Given, false, Detail::Nodes))
            .transpose()?
            .flatten();
        let outline = Outline::new(
            &searched,
            shown,
            given.as_ref().map(|given| &given.roots[0]),
            S::HAS_NAMES,
        );
        Ok(then(&outline, &searched))
    }

    fn conclusion(&self, searched: &Figure) -> Conclusion {
        if rests_on_estimates(searched) {
            return Conclusion::Estimate;
        }
        match (self.rules().memo, self.source.true_value()) {
            (Memo::Values, None) => Conclusion::Unchecked,
            (Memo::Values, Some(value)) if value != searched.value => Conclusion::Wrong(value),
            _ => Conclusion::Value,
        }
    }

    fn steps(&self, outline: &Outline<'_>, searched: &Figure) -> Value {
        let mut counts = json!({});
        // `counts` becomes a table of node counts, with one row for each algorithm. The page shows the rows in
        // insertion order. Insert them now, because the loop below takes the algorithms in reverse order.
        for &(name, _) in &METHODS[..4] {
            counts[name] = json!({});
        }
        // If the tree comes from a real game, the searches below share one limit on the number of boards that they
        // create. Run the cheapest algorithms first, so that they finish before the limit is reached.
        for (order_name, order) in Order::NAMED {
            for &(name, method) in METHODS[..4].iter().rev() {
                let order = order.as_drawn(self.convention.is_right_to_left);
                let figure =
                    self.source.record(rules(method, self.convention), order, Detail::Count);
                counts[name][order_name] =
                    json!(figure.ok().flatten().map(|figure| figure.roots[0].nodes));
            }
        }
        json!({
            "nodes": outline.json(self.convention.is_right_to_left),
            "whole": outline.0[0].plain.is_some(),
            "code": pseudocode::code(self.rules()).map(|(_, text)| text).collect::<Value>(),
            "task": self.task(),
            "prunes": self.rules().prunes,
            "remembers": self.rules().memo != Memo::None,
            "steps": steps::steps(outline, self.rules(), self.conclusion(searched)),
            "counts": counts,
        })
    }

    /// Returns the instructions for an exercise. They tell the student which algorithm to use, and which variant of it.
    fn task(&self) -> String {
        let points = pseudocode::described(self.convention, None);
        let points = if self.rules().prunes { &points[..] } else { &points[2..] };
        let title = pseudocode::title(self.rules()).to_lowercase();
        let table = if self.rules().memo == Memo::None {
            ""
        } else {
            " Where the table settles a node, nothing below that node is visited."
        };
        format!("Search {title}. It {}.{table}", listed(points))
    }

    fn blank_svg(&self) -> Replied {
        let whole = self
            .source
            .whole(self.order, false, Detail::Pictures)?
            .filter(|whole| whole.roots[0].nodes <= MOST_SHOWN);
        let whole =
            whole.ok_or("an exercise needs a tree of at most 400 nodes; choose a smaller depth")?;
        Ok(json!({ "svg": draw(&whole.into_exercise(self.task()), Format::Svg) }))
    }

    fn check(&self, working: &Working<'_>) -> Replied {
        let mark_by = |convention: Convention| {
            let lecture = Lecture { convention, ..*self };
            lecture.with_outline(|outline, _| working.mark(outline, lecture.rules()))
        };
        Ok(match mark_by(self.convention)? {
            Ok(()) => json!({ "verdict": "right", "node": null, "text": "All correct." }),
            Err(Marking::Unfinished(node, text)) => {
                json!({ "verdict": "unfinished", "node": node, "text": text })
            }
            Err(Marking::Wrong(node, mut text)) => {
                // Check whether the student's answers would be right under another convention. Each bit of `bits` flips
                // one of the convention's three flags. Try single flips first, then pairs, then all three.
                let Convention { is_strict, is_hard, is_right_to_left } = self.convention;
                let mut others = [1, 2, 4, 3, 5, 6, 7].into_iter().map(|bits| Convention {
                    is_strict: is_strict ^ (bits & 1 != 0),
                    is_hard: is_hard ^ (bits & 2 != 0),
                    is_right_to_left: is_right_to_left ^ (bits & 4 != 0),
                });
                if let Some(other) = others.find(|&other| matches!(mark_by(other), Ok(Ok(())))) {
                    let points = listed(pseudocode::described(other, Some(self.convention)));
                    text += &format!(
                        " Your working is all correct for a search that {points}. If your course does that, choose it above."
                    );
                }
                json!({ "verdict": "wrong", "node": node, "text": text })
            }
        })
    }
}
