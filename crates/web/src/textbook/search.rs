//! Minimax and alpha-beta as courses teach them, with separate max and min nodes. The search records every visit, so
//! that it can be drawn.
//!
//! The *memo* is an idealised transposition table. It never evicts an entry, and two different nodes never share an
//! entry.

use std::collections::BTreeMap;
use std::convert::Infallible;

use game_shell::drawing::{DrawnNode, Figure, Kind, number};
use game_shell::picture::{Picture, picture_of_text};

use super::Textbook;

const INFINITY: f64 = f64::INFINITY;

/// The details of alpha-beta that vary from one course to another. The default values match the real solver, which is
/// in the `search` crate.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Convention {
    /// If true, a cut-off needs α > β. If false, α = β also causes a cut-off.
    pub is_strict: bool,
    /// If true, each result is clamped to the window from α to β (fail-hard).
    pub is_hard: bool,
    pub is_right_to_left: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Memo {
    #[default]
    None,
    /// Stores the bounds that each visit has proved.
    Bounds,
    /// Stores each result as if it were the exact value. This is deliberately wrong: after a cut-off, the result is
    /// only a bound.
    Values,
}

/// The choice of search algorithm. The default is plain minimax.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Rules {
    pub prunes: bool,
    pub memo: Memo,
    pub convention: Convention,
}

impl Rules {
    /// Returns whether the memo stores an entry after `node` has been searched. [`Memo::Bounds`] stores nothing if the
    /// search proved no bound at all, which can happen when the node is entered with α = β.
    pub fn stores(self, node: &DrawnNode) -> bool {
        match self.memo {
            Memo::None => false,
            Memo::Bounds => node.result.iter().any(Option::is_some),
            Memo::Values => true,
        }
    }
}

/// The error for a search that needs the score of a leaf written as `?` (unknown). The field is the leaf's name.
#[derive(Debug, thiserror::Error)]
#[error(
    "the leaf {0} is `?`, but searching or sorting the moves has to look at it; give it a number"
)]
pub struct Unknown(pub String);

/// A lower and an upper bound, in that order.
type Range = [f64; 2];

/// The memo's entry for one node. The search numbers its visits from 1.
/// - `range` holds the lower and upper bounds on the node's value.
/// - `proved_at[i]` is the number of the visit that proved `range[i]`.
/// - `seen_at` is the number of the visit that last updated the entry.
#[derive(Clone, Copy)]
struct MemoEntry {
    range: Range,
    proved_at: [u64; 2],
    seen_at: u64,
}

/// The information that the search needs about a node.
#[derive(Clone, Copy)]
pub struct Node {
    /// The node's key in the memo. All paths to the same node yield the same key.
    pub key: usize,
    pub is_max: bool,
    /// `(score, kind)` for a leaf, or `None` for an inner node. The score is from the max player's point of view. The
    /// kind says where the score comes from: a textbook tree, a finished game, or an estimate at the depth limit.
    pub leaf: Option<(f64, Kind)>,
}

/// A tree to search.
///
/// The methods identify a node by `at`, the number of an edge that leads to it. Several edges may lead to the same
/// node. For the root, `at` is 0.
pub trait Tree {
    /// The error that aborts a search, such as exceeding a size limit.
    type Error;

    /// Returns the node that `at` leads to. The search calls this method exactly once for each visit.
    fn visit(&self, at: usize) -> Result<Node, Self::Error>;

    /// Returns the edges to the node's children, from left to right.
    fn children(&self, at: usize) -> Result<Vec<usize>, Self::Error>;

    fn name(&self, at: usize) -> String;

    fn picture(&self, at: usize) -> Option<Picture>;
}

impl Tree for Textbook {
    type Error = Infallible;

    fn visit(&self, at: usize) -> Result<Node, Infallible> {
        let vertex = &self.0[at];
        let leaf = vertex.score.map(|score| (score, Kind::Leaf));
        Ok(Node { key: vertex.key, is_max: vertex.is_max, leaf })
    }

    fn children(&self, at: usize) -> Result<Vec<usize>, Infallible> {
        Ok(self.0[at].children.clone())
    }

    fn name(&self, at: usize) -> String {
        self.0[at].name.clone()
    }

    fn picture(&self, at: usize) -> Option<Picture> {
        Some(picture_of_text(&self.0[at].score.map_or_else(|| self.name(at), number)))
    }
}

impl Textbook {
    /// Searches the tree, and returns a `Figure` that records every visit. The figure's headline starts with `title`.
    /// Fails if the search needs the score of a leaf that is written as `?` (unknown).
    pub fn search(&self, rules: Rules, title: &str) -> Result<Figure, Unknown> {
        let Ok(figure) = search(self, rules, title);
        let unknown = figure.nodes().find(|node| node.is_leaf() && node.returned.is_nan());
        unknown.map(|leaf| Unknown(leaf.name.clone())).map_or(Ok(figure), Err)
    }
}

/// Searches `tree`, and returns a `Figure` that records every visit. The figure's headline starts with `title`. If the
/// search reads a `?` leaf, the result is NaN at that leaf and at all its ancestors.
pub fn search<T: Tree>(tree: &T, mut rules: Rules, title: &str) -> Result<Figure, T::Error> {
    rules.convention.is_hard &= rules.prunes;
    let mut search = Search { tree, rules, visits: 0, memo: BTreeMap::new() };
    let (mut root, _) = search.visit(0, [-INFINITY, INFINITY])?;
    // Mark the principal variation.
    let mut on_line = Some(&mut root);
    while let Some(node) = on_line {
        node.is_best = true;
        let value = node.returned;
        on_line = node.children.iter_mut().find(|child| child.returned == value);
    }
    Ok(Figure::of_textbook(title, root, rules.convention.is_right_to_left))
}

struct Search<'a, T> {
    tree: &'a T,
    rules: Rules,
    visits: u64,
    memo: BTreeMap<usize, MemoEntry>,
}

impl<T: Tree> Search<'_, T> {
    /// Tests the cut-off condition: `high ≥ low`, or `high > low` if `Convention::is_strict` is set. Always returns
    /// false if the search does not prune.
    fn passes(&self, high: f64, low: f64) -> bool {
        self.rules.prunes && (high > low || high == low && !self.rules.convention.is_strict)
    }

    /// Searches the node that the edge `at` leads to. Returns the record of the visit, and bounds on the node's value.
    /// Those bounds are derived from the scores of the leaves that the search has read so far.
    fn visit(
        &mut self,
        at: usize,
        window @ [alpha, beta]: Range,
    ) -> Result<(DrawnNode, Range), T::Error> {
        let vertex = self.tree.visit(at)?;
        let Convention { is_hard, is_strict, .. } = self.rules.convention;
        self.visits += 1;
        let stored = self.memo.get(&vertex.key).copied();
        let mut node = DrawnNode {
            visit: self.visits,
            name: self.tree.name(at),
            is_max: vertex.is_max,
            window,
            is_strict,
            seen_at: stored.map(|stored| stored.seen_at),
            picture: self.tree.picture(at),
            ..DrawnNode::default()
        };
        let settles = |&MemoEntry { range: [least, most], .. }: &MemoEntry| {
            least == most || self.passes(least, beta) || self.passes(alpha, most)
        };
        let range = if let Some((score, kind)) = vertex.leaf {
            node.kind = kind;
            node.returned = score;
            [score; 2]
        } else if let Some(MemoEntry { range, proved_at, .. }) = stored.filter(settles) {
            let end = usize::from(range[0] != range[1] && !self.passes(range[0], beta));
            node.kind = Kind::TableHit;
            node.returned = range[end];
            node.proved_at = Some(proved_at[end]);
            range
        } else {
            self.try_children(at, &mut node)?
        };
        if is_hard && !node.is_leaf() {
            node.returned = node.returned.clamp(alpha, beta);
        }

        // Record only the bounds that alpha-beta can deduce by comparing its result with α and β. The scores of the
        // leaves may happen to imply tighter bounds (`range`), but alpha-beta does not keep track of those.
        let returned = node.returned;
        let is_given = node.is_leaf() || node.kind == Kind::TableHit;
        let knows = |high: f64, low: f64| {
            high > low || high == low && (is_strict || high.is_infinite()) || is_given
        };
        let is_bound = [
            range[0] >= returned && knows(returned, alpha),
            range[1] <= returned && knows(beta, returned),
        ];
        node.result = is_bound.map(|is_bound| is_bound.then_some(returned));
        node.nodes = self.visits - node.visit + 1;
        if !is_given && self.rules.stores(&node) {
            self.remember(vertex.key, &node);
        }
        Ok((node, range))
    }

    fn try_children(&mut self, at: usize, node: &mut DrawnNode) -> Result<Range, T::Error> {
        let mut children = self.tree.children(at)?;
        let mut window = node.window;
        if self.rules.convention.is_right_to_left {
            children.reverse();
        }
        // Max raises α, and min lowers β.
        let side = if node.is_max { 0 } else { 1 };
        let worst = if node.is_max { -INFINITY } else { INFINITY };
        let better = if node.is_max { f64::max } else { f64::min };

        let mut range = [worst; 2];
        node.returned = worst;
        for (tried, &child) in (1..).zip(&children) {
            let (child, of_child) = self.visit(child, window)?;
            let is_unknown = node.returned.is_nan() || child.returned.is_nan();
            node.returned =
                if is_unknown { f64::NAN } else { better(node.returned, child.returned) };
            range = [0, 1].map(|end| better(range[end], of_child[end]));
            node.children.push(child);
            if self.rules.prunes {
                window[side] = better(window[side], node.returned);
            }
            if self.passes(window[0], window[1]) && tried < children.len() {
                node.kind = Kind::CutOff;
                node.skipped =
                    children[tried..].iter().map(|&child| self.tree.name(child)).collect();
                range[1 - side] = -worst;
                break;
            }
        }
        Ok(range)
    }

    fn remember(&mut self, key: usize, node: &DrawnNode) {
        let nothing = MemoEntry { range: [-INFINITY, INFINITY], proved_at: [0; 2], seen_at: 0 };
        let stored = self.memo.entry(key).or_insert(nothing);
        stored.seen_at = node.visit;
        for end in
            (0..2).filter(|&end| node.result[end].is_some() || self.rules.memo == Memo::Values)
        {
            stored.range[end] = node.returned;
            stored.proved_at[end] = node.visit;
        }
    }
}
