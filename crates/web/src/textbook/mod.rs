//! The trees of textbooks and exams, and their search under each convention that courses teach.
//!
//! The page uses them, and so does the example `leaves`.
#![expect(
    missing_docs,
    reason = "an internal item has a comment only where its name does not say enough"
)]

mod search;
mod text;

use game_shell::drawing::{DrawnNode, Kind, Order};
use game_shell::picture::Picture;

pub use self::search::{Convention, Memo, Rules, Unknown};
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
    /// For a leaf of a game's tree, where its score came from.
    pub kind: Option<Kind>,
    pub picture: Option<Picture>,
}

impl Textbook {
    /// The tree of a game, from a search that left nothing out.
    pub fn of_whole_search(root: &DrawnNode) -> Self {
        let mut tree = Self::default();
        tree.add_whole(root);
        tree
    }

    fn add_whole(&mut self, node: &DrawnNode) -> usize {
        let key = self.0.len();
        let score = node.children.is_empty().then_some(node.returned);
        self.0.push(Vertex {
            name: node.name.clone(),
            key,
            is_max: node.is_max,
            score,
            children: Vec::new(),
            kind: Some(node.kind),
            picture: node.picture.clone(),
        });
        self.0[key].children = node.children.iter().map(|child| self.add_whole(child)).collect();
        key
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
