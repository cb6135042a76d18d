//! A common interface to the two things that the Learn view can search: a textbook tree, which the user types in as
//! nested lists of scores, and a position of a real game.

use game_shell::drawing::{Figure, Kind, Order, number};

use super::pseudocode::title;
use crate::request::Refusal;
use crate::textbook::{Convention, Memo, Rules, Textbook, Unknown, search};

/// How much the search of a real game records about each node.
///
/// `Count` records only enough to count the nodes. `Nodes` also records the move names. `Pictures` records the move
/// names and a picture of each board.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Count,
    Nodes,
    Pictures,
}

/// The record of a search, or `Ok(None)` if the search visits too many nodes.
pub type Recorded = Result<Option<Figure>, Refusal>;

fn minimax(is_right_to_left: bool) -> Rules {
    Rules {
        convention: Convention { is_right_to_left, ..Convention::default() },
        ..Rules::default()
    }
}

/// Checks whether the search used an estimate at its depth limit. If so, its result may differ from the true value.
pub fn rests_on_estimates(searched: &Figure) -> bool {
    searched.nodes().any(|node| node.kind == Kind::Estimate)
}

pub trait Source {
    /// True if nodes have names of their own, as in a textbook tree. In a game, only the moves have names.
    const HAS_NAMES: bool;

    fn record(&self, rules: Rules, order: Order, detail: Detail) -> Recorded;

    /// Runs minimax without pruning, which visits every node, and returns the record of that search.
    fn whole(&self, order: Order, is_right_to_left: bool, detail: Detail) -> Recorded {
        self.record(minimax(is_right_to_left), order, detail)
    }

    /// Returns the root's true value if it is known. The Learn view uses it to check the result of [`Memo::Values`].
    /// That algorithm is deliberately wrong: it stores bounds as if they were exact values.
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
