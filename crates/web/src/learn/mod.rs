//! A search to step through, or to do as an exercise. All of it is read off the real solver's record.

mod exercise;
mod outline;
mod pseudocode;
mod steps;
mod textbook;

use game_kit::Format;
use game_kit::drawing::{Figure, Order};
use game_kit::solving::{CaseSolver, MAX_TREE_NODES, Reply, Settings, TreeOptions};
use search::{Algorithm, Error};
use serde_json::{Value, json};

use self::outline::Outline;
use self::pseudocode::Method;

pub use self::textbook::random_tree;
use crate::games::Offered;
use crate::reading::Chosen;
use crate::request::{Refusal, Replied, Request};

const METHODS: [(&str, Method); 5] = [
    ("minimax", Method::Sound(Algorithm::Minimax)),
    ("alpha-beta", Method::Sound(Algorithm::AlphaBeta)),
    ("memo", Method::Sound(Algorithm::Memo)),
    ("alpha-beta-memo", Method::Sound(Algorithm::AlphaBetaMemo)),
    ("wrong-memo", Method::WrongMemo),
];
const ORDERS: [(&str, Order); 3] =
    [("given", Order::Given), ("best", Order::Best), ("worst", Order::Worst)];
/// For one search of a game, and for sorting its moves.
const MOST_NODES: u64 = 200_000;
/// Up to this size, the branches that a search leaves out are shown whole.
const MOST_SHOWN: u64 = 400;

/// Records one search. `None` if it is too large, or is not offered.
type Record<'a> = dyn Fn(Method, Order, Detail) -> Result<Option<Figure>, Refusal> + 'a;

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Count,
    Nodes,
    Pictures,
}

pub fn on_textbook(request: &Request<'_>) -> Replied {
    let tree = textbook::read(request.whole_text("tree").unwrap_or_default())?;
    lecture(request, true, &|method, order, _| Ok(Some(textbook::record(&tree, method, order)?)))
}

pub fn on_game<P: Offered>(request: &Request<'_>) -> Replied {
    let (Chosen { problem, position, .. }, depth) =
        (Chosen::<P>::new(request)?, request.number("depth", 1..=64)?);
    if request.choice("algorithm", &METHODS)? == Method::WrongMemo {
        return Err("the wrong memo is offered only on a textbook tree".into());
    }
    let settings = request.settings(None);
    let settings = Settings { budget: settings.budget.nodes(MOST_NODES), ..settings };
    lecture(request, false, &|method, order, detail| {
        let Method::Sound(algorithm) = method else { return Ok(None) };
        let levels = if detail == Detail::Count { 0 } else { usize::MAX };
        let (title, has_pictures) = (&format!("{}: ", method.title()), detail == Detail::Pictures);
        let mut solver = CaseSolver::new(&problem, Settings { algorithm, ..settings.clone() });
        match solver.tree(&position, TreeOptions { title, levels, depth, order, has_pictures }) {
            Ok(Reply::Proven(figure)) => Ok(Some(figure)),
            Ok(Reply::Unproven(_)) | Err(Error::TreeTooLarge) => Ok(None),
            Err(error) => Err(error.into()),
        }
    })
}

/// A textbook tree `has_names` for its nodes, where a game has them only for moves.
fn lecture(request: &Request<'_>, has_names: bool, record: &Record<'_>) -> Replied {
    let (method, order) =
        (request.choice("algorithm", &METHODS)?, request.choice("order", &ORDERS)?);
    let wants_svg = request.text("ask") == Some("svg");
    let searched = record(method, order, if wants_svg { Detail::Pictures } else { Detail::Nodes })?.ok_or(format!(
        "this search has more than {MAX_TREE_NODES} nodes; choose a smaller depth, or a later position"
    ))?;
    if wants_svg {
        return Ok(json!({ "svg": searched.draw(Format::Svg) }));
    }
    let whole = record(Method::Sound(Algorithm::Minimax), order, Detail::Nodes)?;
    let whole = whole.as_ref().map(|whole| &whole.roots[0]);
    let shown = whole.filter(|whole| whole.nodes <= MOST_SHOWN);
    let outline = Outline::new(&searched.roots[0], shown, has_names);
    if request.text("ask") == Some("check") {
        return exercise::check(&outline, method, request);
    }

    let mut counts = json!({});
    for (name, method) in &METHODS[..4] {
        for (order_name, order) in ORDERS {
            counts[*name][order_name] =
                json!(record(*method, order, Detail::Count)?.map(|figure| figure.roots[0].nodes));
        }
    }
    Ok(json!({
        "nodes": outline.json(),
        "whole": shown.is_some(),
        "code": method.code().map(|(_, text)| text).collect::<Value>(),
        "prunes": method.prunes(),
        "remembers": method.remembers(),
        "steps": steps::steps(&outline, method, whole.map(|whole| whole.returned())),
        "counts": counts,
    }))
}
