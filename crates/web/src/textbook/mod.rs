//! Explicit game trees like those in textbooks and exams, and the variants of minimax and alpha-beta that courses
//! teach.
//!
//! The web page and the example program `leaves` both use this module. The page also uses this module's search for
//! positions of real games, such as tic-tac-toe.
#![expect(
    missing_docs,
    reason = "an internal item has a comment only where its name does not say enough"
)]

mod search;
mod text;

use game_shell::drawing::Order;

pub use self::search::{Convention, Memo, Node, Rules, Tree, Unknown, search};
pub use self::text::{Fault, Limits, read_number};

/// A game tree as a list of vertices, with the root first.
///
/// A node that can be reached by several paths is stored once for each path, and all its copies have the same `key`.
#[derive(Clone, Default)]
pub struct Textbook(pub Vec<Vertex>);

#[derive(Clone, Default)]
pub struct Vertex {
    pub name: String,
    pub key: usize,
    pub is_max: bool,
    /// For a leaf, its score from the max player's point of view. `None` for an inner node. If a leaf is written as
    /// `?`, its score is unknown and is stored as NaN.
    pub score: Option<f64>,
    pub children: Vec<usize>,
}

impl Textbook {
    /// Returns the root's minimax value, or `None` if that value depends on a leaf whose score is unknown (written
    /// `?`).
    pub fn value(&self) -> Option<f64> {
        let least = self.value_at(0, f64::NEG_INFINITY);
        let most = self.value_at(0, f64::INFINITY);
        (least == most).then_some(least)
    }

    /// Returns the minimax value of the vertex `at`, using `unknown` as the score of every `?` leaf.
    fn value_at(&self, at: usize, unknown: f64) -> f64 {
        let vertex = &self.0[at];
        let values = vertex.children.iter().map(|&child| self.value_at(child, unknown));
        match vertex.score {
            Some(score) if score.is_nan() => unknown,
            Some(score) => score,
            None if vertex.is_max => values.fold(f64::NEG_INFINITY, f64::max),
            None => values.fold(f64::INFINITY, f64::min),
        }
    }

    /// Returns a copy of the tree with each node's children sorted by `order`. Any order but `Order::Given` needs the
    /// score of every leaf, and so fails if the tree has a `?` leaf.
    pub fn sorted(&self, order: Order) -> Result<Self, Unknown> {
        let mut sorted = self.clone();
        let mut values = vec![0.0; self.0.len()];
        // Children are stored after their parent, so iterating in reverse computes their values first.
        for (at, vertex) in sorted.0.iter_mut().enumerate().rev().filter(|_| order != Order::Given)
        {
            let sign = if vertex.is_max { 1.0 } else { -1.0 };
            let worth = |child: usize| sign * values[child] + 0.0;
            vertex.children.sort_by(|&a, &b| {
                let ascending = f64::total_cmp(&worth(a), &worth(b));
                if order == Order::Best { ascending.reverse() } else { ascending }
            });
            let best =
                vertex.children.iter().map(|&child| worth(child)).fold(f64::NEG_INFINITY, f64::max);
            values[at] = vertex.score.unwrap_or(sign * best);
            if values[at].is_nan() {
                return Err(Unknown(vertex.name.clone()));
            }
        }
        Ok(sorted)
    }
}
