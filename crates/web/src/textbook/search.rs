//! Minimax and alpha-beta on a textbook tree, with max and min written out, as a record to draw.

use std::collections::BTreeMap;

use game_shell::drawing::{DrawnNode, Figure, Kind, number};
use game_shell::picture::picture_of_text;

use super::Textbook;

const INFINITY: f64 = f64::INFINITY;

/// The ways in which courses differ. The default is the solver's own.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Convention {
    /// Cut only when α > β, and not when they are equal.
    pub is_strict: bool,
    /// Return α or β in place of a result that is beyond it (fail-hard).
    pub is_hard: bool,
    pub is_right_to_left: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Memo {
    #[default]
    None,
    /// It stores what each search has proved.
    Bounds,
    /// It stores each result as if it were the value, which is wrong after a cut-off.
    Values,
}

/// One way to search. The default is plain minimax.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Rules {
    pub prunes: bool,
    pub memo: Memo,
    pub convention: Convention,
}

/// The name of a leaf whose score is needed, but is given as `?`.
#[derive(Debug, thiserror::Error)]
#[error("the leaf {0} is `?`, but this search has to look at it; give it a number")]
pub struct Unknown(pub String);

/// The least and the most that a node can be worth.
type Range = [f64; 2];

/// What the memo holds of a node, with the visit that proved each end, and the last visit of all.
#[derive(Clone, Copy)]
struct MemoEntry {
    range: Range,
    proved_at: [u64; 2],
    seen_at: u64,
}

struct Search<'a> {
    tree: &'a Textbook,
    rules: Rules,
    visits: u64,
    memo: BTreeMap<usize, MemoEntry>,
}

impl Textbook {
    /// The search by these rules, under a title that begins with `title`.
    pub fn search(&self, rules: Rules, title: &str) -> Result<Figure, Unknown> {
        let figure = self.search_past_unknowns(rules, title);
        let unknown = figure.nodes().find(|node| node.is_leaf() && node.returned.is_nan());
        unknown.map(|leaf| Unknown(leaf.name.clone())).map_or(Ok(figure), Err)
    }

    /// The same, but a node that looks at a `?` returns NaN.
    pub fn search_past_unknowns(&self, mut rules: Rules, title: &str) -> Figure {
        rules.convention.is_hard &= rules.prunes;
        let (mut root, _) = Search { tree: self, rules, visits: 0, memo: BTreeMap::new() }
            .visit(0, [-INFINITY, INFINITY]);
        let mut on_line = Some(&mut root);
        while let Some(node) = on_line {
            node.is_best = true;
            let value = node.returned;
            on_line = node.children.iter_mut().find(|child| child.returned == value);
        }
        Figure::of_textbook(title, root, rules.convention.is_right_to_left)
    }
}

impl Search<'_> {
    /// Is `high` far enough above `low` for a cut?
    fn passes(&self, high: f64, low: f64) -> bool {
        self.rules.prunes && (high > low || high == low && !self.rules.convention.is_strict)
    }

    /// Returns the record of the visit, and the range that its leaves prove.
    fn visit(&mut self, at: usize, window @ [alpha, beta]: Range) -> (DrawnNode, Range) {
        let vertex = &self.tree.0[at];
        let Convention { is_hard, is_strict, .. } = self.rules.convention;
        self.visits += 1;
        let stored = self.memo.get(&vertex.key).copied();
        let mut node = DrawnNode {
            visit: self.visits,
            name: vertex.name.clone(),
            is_max: vertex.is_max,
            window,
            is_strict,
            seen_at: stored.map(|stored| stored.seen_at),
            picture: vertex.picture.clone().or_else(|| {
                Some(picture_of_text(&vertex.score.map_or(vertex.name.clone(), number)))
            }),
            ..DrawnNode::default()
        };
        let settles = |&MemoEntry { range: [least, most], .. }: &MemoEntry| {
            least == most || self.passes(least, beta) || self.passes(alpha, most)
        };
        let range = if let Some(score) = vertex.score {
            node.kind = vertex.kind.unwrap_or(Kind::Leaf);
            node.returned = score;
            [score; 2]
        } else if let Some(MemoEntry { range, proved_at, .. }) = stored.filter(settles) {
            let end = usize::from(range[0] != range[1] && !self.passes(range[0], beta));
            node.kind = Kind::TableHit;
            node.returned = range[end];
            node.proved_at = Some(proved_at[end]);
            range
        } else {
            self.try_children(at, &mut node)
        };
        if is_hard && !node.is_leaf() {
            node.returned = node.returned.clamp(alpha, beta);
        }

        // The algorithm itself knows only on which side of the window its result lies. The leaves may happen to prove more.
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
        if !is_given && self.rules.memo != Memo::None {
            self.remember(vertex.key, &node);
        }
        (node, range)
    }

    fn try_children(&mut self, at: usize, node: &mut DrawnNode) -> Range {
        let mut children = self.tree.0[at].children.clone();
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
            let (child, of_child) = self.visit(child, window);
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
                node.skipped = children[tried..]
                    .iter()
                    .map(|&child| self.tree.0[child].name.clone())
                    .collect();
                range[1 - side] = -worst;
                break;
            }
        }
        range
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
