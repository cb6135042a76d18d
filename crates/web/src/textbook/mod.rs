//! The trees of textbooks and exams, and their search under each convention that courses teach.
//!
//! The page uses them, and so does the example `leaves`. The page runs the same search on a game's position.
#![expect(
    missing_docs,
    reason = "an internal item has a comment only where its name does not say enough"
)]

mod search;
mod text;

use game_shell::drawing::Order;

pub use self::search::{Convention, Memo, Node, Rules, Tree, Unknown, search};
pub use self::text::{Fault, Limits, read_number};

/// The first vertex is the root. A node that two ways lead to is stored once for each, under the same key.
#[derive(Clone, Default)]
pub struct Textbook(pub Vec<Vertex>);

#[derive(Clone, Default)]
pub struct Vertex {
    pub name: String,
    pub key: usize,
    pub is_max: bool,
    /// A leaf's score for max. It is NaN for `?`, a leaf whose score is not given.
    pub score: Option<f64>,
    pub children: Vec<usize>,
}

impl Textbook {
    /// The root's value, unless that depends on a leaf that is `?`.
    pub fn value(&self) -> Option<f64> {
        let least = self.value_at(0, f64::NEG_INFINITY);
        let most = self.value_at(0, f64::INFINITY);
        (least == most).then_some(least)
    }

    /// The value of the vertex `at` by plain minimax, with `unknown` in place of each `?`.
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

    /// The same tree with each node's children in this order.
    pub fn sorted(&self, order: Order) -> Result<Self, Unknown> {
        let mut sorted = self.clone();
        let mut values = vec![0.0; self.0.len()];
        // Children come after their parent, so their values are ready.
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
