//! What is searched: a textbook tree, or a position of a game.

use game_shell::drawing::{Figure, Order};
use game_shell::report::Stop;
use game_shell::solving::{Settings, TreeOptions};
use search::Algorithm;

use super::pseudocode::title;
use crate::games::PageGame;
use crate::reading::Chosen;
use crate::request::{Refusal, Request};
use crate::textbook::{Convention, Memo, Rules, Textbook, Unknown};

/// For one search of a game, and for sorting its moves.
const MOST_NODES: u64 = 200_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Count,
    Nodes,
    Pictures,
}

/// `None` if the search is too large.
type Recorded = Result<Option<Figure>, Refusal>;

fn minimax(is_right_to_left: bool) -> Rules {
    Rules {
        convention: Convention { is_right_to_left, ..Convention::default() },
        ..Rules::default()
    }
}

pub trait Source {
    /// A textbook tree has names for its nodes, where a game has them only for moves.
    const HAS_NAMES: bool;

    fn record(&self, rules: Rules, order: Order, detail: Detail) -> Recorded;

    /// A search that leaves nothing out.
    fn whole(&self, order: Order, is_right_to_left: bool, detail: Detail) -> Recorded {
        self.record(minimax(is_right_to_left), order, detail)
    }
}

impl From<Unknown> for Refusal {
    fn from(unknown: Unknown) -> Self {
        unknown.to_string().into()
    }
}

impl Source for Textbook {
    const HAS_NAMES: bool = true;

    fn record(&self, rules: Rules, order: Order, _: Detail) -> Recorded {
        Ok(Some(self.sorted(order)?.search(rules, &format!("{}: ", title(rules)))?))
    }

    fn whole(&self, order: Order, is_right_to_left: bool, _: Detail) -> Recorded {
        Ok(Some(self.sorted(order)?.search_past_unknowns(minimax(is_right_to_left), "")))
    }
}

pub struct OfGame<P: PageGame> {
    chosen: Chosen<P>,
    depth: Option<u32>,
    settings: Settings,
}

impl<P: PageGame> OfGame<P> {
    pub fn new(request: &Request<'_>) -> Result<Self, Refusal> {
        let mut settings = request.settings(None);
        settings.budget = settings.budget.nodes(MOST_NODES);
        Ok(Self {
            chosen: Chosen::new(request)?,
            depth: request.number("depth", 1..=64)?,
            settings,
        })
    }
}

impl<P: PageGame> Source for OfGame<P> {
    const HAS_NAMES: bool = false;

    fn record(&self, rules: Rules, order: Order, detail: Detail) -> Recorded {
        let algorithm = match (rules.prunes, rules.memo) {
            (_, Memo::Values) => {
                return Err("the wrong memo is offered only on a textbook tree".into());
            }
            // The solver has one convention. For another, the game's whole tree is searched as a textbook's.
            (_, Memo::None) if rules.convention != Convention::default() => {
                let Some(whole) = self.whole(
                    order,
                    false,
                    if detail == Detail::Count { Detail::Nodes } else { detail },
                )?
                else {
                    return Ok(None);
                };
                let tree = Textbook::of_whole_search(&whole.roots[0]);
                let title = format!("{}: ", title(rules));
                return Ok(Some(tree.search(rules, &title)?.worded_as(whole, &title)));
            }
            _ if rules.convention != Convention::default() => {
                return Err("on a game, a memo goes only with the first choice of Cut, Return and Direction".into());
            }
            (false, Memo::None) => Algorithm::Minimax,
            (false, Memo::Bounds) => Algorithm::Memo,
            (true, Memo::None) => Algorithm::AlphaBeta,
            (true, Memo::Bounds) => Algorithm::AlphaBetaMemo,
        };
        let levels = if detail == Detail::Count { 0 } else { usize::MAX };
        let title = &format!("{}: ", title(rules));
        let has_pictures = detail == Detail::Pictures;
        let (mut solver, position) =
            self.chosen.solver(Settings { algorithm, ..self.settings.clone() });
        match solver
            .tree(&position, TreeOptions { title, levels, depth: self.depth, order, has_pictures })
        {
            Ok(figure) => Ok(figure.ok()),
            Err(Stop::TooLarge(_)) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }
}
