//! Converts a recorded search tree to a [`Figure`], which has the labels and numbers that all output formats share.
//!
//! A *visit* is one call of the search on a position. Visits are numbered in the order that they begin.

use search::{Game, Node, Score, Source, Stats, Tree};

use crate::notation::Notation;
use crate::picture::{Picture, picture_of_text};
use crate::situation::Situation;
use crate::text::{counted, unpainted};

/// The contents of a drawing of a search tree, independent of the output format.
pub struct Figure {
    pub(super) title: Vec<String>,
    pub value: f64,
    /// The search's counts of nodes, cut-offs and transposition table hits.
    pub stats: Stats,
    pub roots: Vec<DrawnNode>,
    /// The players' names. A picture of a position marks each piece with its owner's initial. The list is empty if the
    /// game has no pictures.
    pub(super) players: Vec<String>,
    /// True if the children are drawn from right to left, so that the first child that the search tried is on the
    /// right.
    pub is_mirrored: bool,
}

/// Formats a score, as in `3`, `1.5`, `1/3`, `∞` or `-∞`. NaN stands for an unknown score, and becomes `?`.
pub fn number(value: f64) -> String {
    let decimal = value.to_string().replace("inf", "∞").replace("NaN", "?");
    if decimal.len() <= 12 {
        return decimal;
    }
    let denominator =
        (2..1000).map(f64::from).find(|below| (value * below).round() / below == value);
    denominator.map_or(decimal, |below| format!("{}/{below}", (value * below).round()))
}

/// The details of a search that [`Figure::new`] needs in addition to the tree.
pub struct Heading<'a> {
    /// The start of the title line. The search's result is appended to it.
    pub title: &'a str,
    pub stats: Stats,
    /// The depth limit of the search, or `None` if it searched to the end of the game.
    pub depth: Option<u32>,
    pub has_pictures: bool,
}

/// One visit (one call of the search on a position) in the drawn tree. Every score is a final result of the game,
/// including the points scored earlier, from the point of view of the player at the root.
#[derive(Default)]
pub struct DrawnNode {
    /// The number of this visit, counting from 1. Visits that are not drawn are counted too.
    pub visit: u64,
    /// The name of the move that led here. The root is named `root`. If the search visited the root several times,
    /// those visits are named `pass 1`, `pass 2` and so on.
    pub name: String,
    pub is_max: bool,
    /// The alpha-beta window `[α, β]` at the start of the visit.
    pub window: [f64; 2],
    /// The score that the visit returned.
    pub returned: f64,
    /// The lower and upper bounds that the visit proved.
    pub result: [Option<f64>; 2],
    pub kind: Kind,
    /// True if a cut-off requires a strict inequality, such as `> β` instead of `≥ β`.
    pub is_strict: bool,
    /// For a transposition table hit, the visit that stored the entry, if that visit is drawn.
    pub proved_at: Option<u64>,
    /// If a position with the same key was searched earlier, this is the number of the latest such visit. A visit
    /// counts only if it is drawn, and if it finished before this one began.
    pub seen_at: Option<u64>,
    /// The number of visits in this subtree, including this one.
    pub nodes: u64,
    pub is_best: bool,
    pub picture: Option<Picture>,
    pub children: Vec<DrawnNode>,
    pub skipped: Vec<String>,
}

/// Where a node's result came from.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Searched,
    CutOff,
    TableHit,
    Hint,
    End,
    /// A leaf of a textbook example tree, which has scores but no game behind it.
    Leaf,
    Estimate,
    /// A node in an exercise, left empty for a student to fill in.
    Blank,
}

impl Kind {
    pub const ALL: [Self; 7] = [
        Self::Searched,
        Self::CutOff,
        Self::TableHit,
        Self::Hint,
        Self::End,
        Self::Leaf,
        Self::Estimate,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Searched => "searched",
            Self::CutOff => "cut-off",
            Self::TableHit => "table hit",
            Self::Hint => "by hint",
            Self::End => "game over",
            Self::Leaf => "leaf",
            Self::Estimate => "estimate",
            Self::Blank => "",
        }
    }

    pub fn fill(self) -> &'static str {
        match self {
            Self::Searched | Self::Blank => "#ffffff",
            Self::CutOff => "#fde0dc",
            Self::TableHit => "#d5f0f5",
            Self::Hint => "#fdf3cf",
            Self::End | Self::Leaf => "#e9e9e9",
            Self::Estimate => "#ece4fa",
        }
    }
}

pub(super) const BEST_COLOUR: &str = "#15803d";

impl DrawnNode {
    pub fn role(&self) -> &'static str {
        if self.is_max { "max" } else { "min" }
    }

    pub fn is_leaf(&self) -> bool {
        matches!(self.kind, Kind::End | Kind::Leaf | Kind::Estimate)
    }

    /// Returns the inequality that caused this visit's cut-off, such as `4 ≥ β=3`. `equals` is the text to use for
    /// `=`, so that a caller can put spaces around it.
    pub fn inequality(&self, equals: &str) -> String {
        let best = number(self.best());
        let [alpha, beta] = self.window.map(number);
        let [above, below] = if self.is_strict { ['>', '<'] } else { ['≥', '≤'] };
        if self.is_max {
            format!("{best} {above} β{equals}{beta}")
        } else {
            format!("{best} {below} α{equals}{alpha}")
        }
    }

    pub fn window_text(&self) -> String {
        let [alpha, beta] = self.window.map(number);
        format!("α={alpha} β={beta}")
    }

    pub fn result_text(&self) -> String {
        let sign = match self.result {
            [Some(_), Some(_)] => "= ",
            [Some(_), None] => "≥ ",
            [None, Some(_)] => "≤ ",
            [None, None] => "",
        };
        sign.to_owned() + &number(self.returned)
    }

    /// Returns the best score among the children for this node's player, or the node's own score if no children are
    /// drawn.
    pub fn best(&self) -> f64 {
        let returned = self.children.iter().map(|child| child.returned);
        returned.reduce(if self.is_max { f64::max } else { f64::min }).unwrap_or(self.returned)
    }

    /// Returns the notes to show on this node. One note names the node's kind, unless that is `Kind::Searched`. Another
    /// gives the size of the node's subtree, if the subtree is not drawn.
    pub fn notes(&self) -> Vec<String> {
        let detail = match self.kind {
            Kind::CutOff => format!(" {}", self.inequality("=")),
            _ => self.proved_at.map(|visit| format!(" from #{visit}")).unwrap_or_default(),
        };
        let kind = (self.kind != Kind::Searched).then(|| format!("{}{detail}", self.kind.name()));
        let folded =
            (self.nodes > 1 && self.children.is_empty()).then(|| counted(self.nodes, "node"));
        kind.into_iter().chain(folded).collect()
    }

    /// Returns the lines of text in this node's box, for DOT and SVG.
    pub fn lines(&self) -> Vec<String> {
        if self.kind == Kind::Blank {
            let score = self.children.is_empty().then(|| format!("= {}", number(self.returned)));
            return [format!("{} {}", self.name, self.role())].into_iter().chain(score).collect();
        }
        let head = [
            format!("#{}: {} {}", self.visit, self.name, self.role()),
            self.window_text(),
            self.result_text(),
        ];
        head.into_iter().chain(self.notes()).collect()
    }

    /// Returns the lines of text in the box that lists the moves skipped after a cut-off.
    pub fn skipped_lines(&self) -> Vec<String> {
        let per_line = self.skipped.len().div_ceil(6).max(1);
        let moves = self.skipped.chunks(per_line).map(|moves| moves.join(", "));
        ["skipped".into()].into_iter().chain(moves).collect()
    }
}

impl Figure {
    /// Builds a figure from `tree`, a recorded search of `game`. The names of moves and players, and the pictures of
    /// positions, come from `root`. `game` may be an optimised form of `root.game`, provided that both have the same
    /// moves.
    pub fn new<N: Notation + ?Sized, G: Game<Move = N::Move>>(
        root: &Situation<'_, N>,
        (game, tree): (&G, &Tree<G>),
        best_line: &[N::Move],
        Heading { title, stats, depth, has_pictures }: Heading<'_>,
    ) -> Self {
        let mut describer = Describer {
            root,
            game,
            is_exact: depth.is_none(),
            has_pictures,
            visits: 0,
            proofs: Vec::new(),
        };
        let value = describer.shown(tree.value());
        let roots = (1..).zip(tree.roots()).map(|(pass, node)| {
            let name = if tree.roots().len() > 1 { format!("pass {pass}") } else { "root".into() };
            describer.node(node, (root, 0), name, Some(best_line), None)
        });

        let result = depth.map_or(root.verdict(tree.value()), |depth| {
            format!("at depth {depth} the estimate is {value}")
        });
        let title = title_lines(
            format!("{title}{result}"),
            [stats.nodes, stats.cutoffs, stats.table_hits],
            &root.who(),
        );
        let players = root
            .game
            .picture(&root.position)
            .map(|_| [0, 1].map(|player| root.player_name(player)));
        Self {
            title,
            value,
            stats,
            roots: roots.collect(),
            players: players.into_iter().flatten().collect(),
            is_mirrored: false,
        }
    }

    /// Builds a figure from the search of a textbook example tree. There is no game, so the players are called max
    /// and min.
    pub fn of_textbook(title: &str, root: DrawnNode, is_mirrored: bool) -> Self {
        let value = root.returned;
        let nodes = root.nodes;
        let mut figure = Self {
            title: Vec::new(),
            value,
            stats: Stats::default(),
            roots: vec![root],
            players: Vec::new(),
            is_mirrored,
        };
        let count = |kind: Kind| figure.nodes().filter(|node| node.kind == kind).count() as u64;
        figure.title = title_lines(
            format!("{title}the value is {}", number(value)),
            [nodes, count(Kind::CutOff), count(Kind::TableHit)],
            "max",
        );
        figure
    }

    /// Replaces the first line of the title.
    pub fn with_headline(mut self, headline: String) -> Self {
        self.title[0] = headline;
        self
    }

    /// Sets the players' names. `who` names the player to move at the root.
    pub fn with_players(mut self, players: [String; 2], who: &str) -> Self {
        self.title[2] = key_line(who);
        Self { players: players.into(), ..self }
    }

    /// Turns the figure into an exercise by hiding everything except the tree's shape and its leaf scores. The figure
    /// must come from a search without pruning, so that the tree is complete.
    pub fn into_exercise(mut self, title: String) -> Self {
        let mut waiting: Vec<&mut DrawnNode> = self.roots.iter_mut().collect();
        while let Some(node) = waiting.pop() {
            node.kind = Kind::Blank;
            node.is_best = false;
            waiting.extend(&mut node.children);
        }
        Self { title: vec![title], ..self }
    }

    /// Iterates over all nodes in pre-order.
    pub fn nodes(&self) -> impl Iterator<Item = &DrawnNode> {
        let mut waiting: Vec<&DrawnNode> = self.roots.iter().rev().collect();
        std::iter::from_fn(move || {
            waiting.pop().inspect(|node| waiting.extend(node.children.iter().rev()))
        })
    }
}

fn title_lines(result: String, [nodes, cutoffs, hits]: [u64; 3], who: &str) -> Vec<String> {
    let counts = [counted(nodes, "node"), counted(cutoffs, "cut-off"), counted(hits, "table hit")];
    vec![result, counts.join(", ") + " to find the value", key_line(who)]
}

fn key_line(who: &str) -> String {
    format!(
        "Values are for {who}, who is max. α and β are the window on entry. # numbers the visits."
    )
}

/// Lower and upper bounds on a position's value, for the player to move in that position.
type Ends = [Option<Score>; 2];

struct Describer<'a, N: Notation + ?Sized, G: Game> {
    root: &'a Situation<'a, N>,
    game: &'a G,
    is_exact: bool,
    has_pictures: bool,
    visits: u64,
    /// `proved_at` uses this list to trace a transposition table hit back to the visit that stored the entry. When a
    /// drawn visit finishes, its `(key, bounds, visit number)` is appended, unless the visit cannot have stored an
    /// entry.
    proofs: Vec<(G::Key, Ends, u64)>,
}

impl<N: Notation + ?Sized, G: Game<Move = N::Move>> Describer<'_, N, G> {
    /// Converts a search score to the final result for the player at the root. Estimates are not rounded.
    fn shown(&self, value: Score) -> f64 {
        if self.is_exact {
            self.root.result(value).into()
        } else {
            self.root.estimated_result(value)
        }
    }

    /// Converts `node` and its subtree.
    ///
    /// - `lead` is the root player's points minus the opponent's, over the moves from the root to `node`.
    /// - `line` is the rest of the best line of play, or `None` if `node` is not on that line.
    /// - `before` is the parent's picture. The parts that have changed since then are highlighted.
    fn node(
        &mut self,
        node: &Node<G>,
        (now, lead): (&Situation<'_, N>, Score),
        name: String,
        line: Option<&[N::Move]>,
        before: Option<&Picture>,
    ) -> DrawnNode {
        let visit = self.visits + 1;
        self.visits = visit;
        let picture = self.has_pictures.then(|| {
            let picture =
                now.game.picture(&now.position).map(|picture| picture.changed_from(before));
            picture.unwrap_or_else(|| picture_of_text(&unpainted(&now.draw())))
        });
        let key = (node.source() != Source::Outcome).then(|| self.game.key(node.position()));
        let seen_at =
            self.proofs.iter().rfind(|proof| Some(&proof.0) == key.as_ref()).map(|proof| proof.2);
        let mut children = Vec::new();
        for (child, mv) in
            node.children().iter().filter_map(|child| Some((child, child.last_move()?)))
        {
            let points = self.game.play(node.position(), mv).points();
            let lead = if node.is_max() {
                lead.saturating_add(points)
            } else {
                lead.saturating_sub(points)
            };
            let line = line.and_then(|line| line.strip_prefix(&[mv]));
            children.push(self.node(
                child,
                (&now.after(mv), lead),
                now.move_name(mv),
                line,
                picture.as_ref(),
            ));
        }
        self.visits = visit + node.nodes() - 1;

        let (alpha, beta) = node.window();
        // `shown` rounds down to a whole result, which could make α and β look equal. So round β up instead.
        let beta = beta
            .map(|beta| if self.is_exact { self.shown(beta - 1) + 1.0 } else { self.shown(beta) });
        let result = [node.result().lower(), node.result().upper()]
            .map(|end| end.map(|end| self.shown(end)));
        DrawnNode {
            visit,
            name,
            is_max: node.is_max(),
            window: [
                alpha.map_or(f64::NEG_INFINITY, |alpha| self.shown(alpha)),
                beta.unwrap_or(f64::INFINITY),
            ],
            returned: result[0].or(result[1]).unwrap_or_default(),
            result,
            kind: match node.source() {
                Source::Outcome if now.game.outcome(&now.position).is_none() => Kind::Estimate,
                Source::Outcome => Kind::End,
                Source::Hint => Kind::Hint,
                Source::Table => Kind::TableHit,
                _ if node.is_cut_off() => Kind::CutOff,
                _ => Kind::Searched,
            },
            is_strict: false,
            proved_at: key.and_then(|key| self.proved_at(node, key, lead, visit)),
            seen_at,
            nodes: node.nodes(),
            is_best: line.is_some(),
            picture,
            children,
            skipped: node.skipped().iter().map(|&mv| now.move_name(mv)).collect(),
        }
    }

    /// For a transposition table hit, returns the drawn visit that stored the entry. For any other node, records the
    /// visit as a possible source of later hits, and returns `None`.
    fn proved_at(&mut self, node: &Node<G>, key: G::Key, lead: Score, visit: u64) -> Option<u64> {
        let lower = node.result().lower().map(|lower| lower.saturating_sub(lead));
        let upper = node.result().upper().map(|upper| upper.saturating_sub(lead));
        let ends = if node.is_max() {
            [lower, upper]
        } else {
            [upper, lower].map(|end| end.map(Score::saturating_neg))
        };
        if node.source() != Source::Table {
            self.proofs.push((key, ends, visit));
            return None;
        }
        let shares_an_end =
            |proved: &Ends| (0..2).any(|end| ends[end].is_some() && ends[end] == proved[end]);
        self.proofs
            .iter()
            .rfind(|proof| proof.0 == key && shares_an_end(&proof.1))
            .map(|proof| proof.2)
    }
}
