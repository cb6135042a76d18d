//! What is searched: a textbook tree, or a position of a game.

use game_shell::drawing::{Figure, Kind, Order, number};

use super::pseudocode::title;
use crate::request::Refusal;
use crate::textbook::{Convention, Memo, Rules, Textbook, Unknown, search};

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Count,
    Nodes,
    Pictures,
}

/// `None` if the search is too large.
pub type Recorded = Result<Option<Figure>, Refusal>;

fn minimax(is_right_to_left: bool) -> Rules {
    Rules {
        convention: Convention { is_right_to_left, ..Convention::default() },
        ..Rules::default()
    }
}

/// Did the search read an estimate? Then its result need not be the value.
pub fn rests_on_estimates(searched: &Figure) -> bool {
    searched.nodes().any(|node| node.kind == Kind::Estimate)
}

pub trait Source {
    /// A textbook tree has names for its nodes, where a game has them only for moves.
    const HAS_NAMES: bool;

    fn record(&self, rules: Rules, order: Order, detail: Detail) -> Recorded;

    /// A search that leaves nothing out.
    fn whole(&self, order: Order, is_right_to_left: bool, detail: Detail) -> Recorded {
        self.record(minimax(is_right_to_left), order, detail)
    }

    /// The root's true value, to compare the wrong memo's result with, if that is known.
    fn true_value(&self) -> Option<f64> {
        None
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
        let title = format!("{}: ", title(rules));
        let figure = self.sorted(order)?.search(rules, &title)?;
        if rules.memo != Memo::Values {
            return Ok(Some(figure));
        }
        let headline = format!("{title}the search says {}", number(figure.value));
        Ok(Some(figure.with_headline(headline)))
    }

    fn whole(&self, order: Order, is_right_to_left: bool, _: Detail) -> Recorded {
        let Ok(figure) = search(&self.sorted(order)?, minimax(is_right_to_left), "");
        Ok(Some(figure))
    }

    fn true_value(&self) -> Option<f64> {
        self.value()
    }
}
