//! A recorded search in words, ready to be drawn in any format.

use search::{Game, Node, Score, Source, Stats, Tree};

use crate::notation::Notation;
use crate::picture::Picture;
use crate::situation::Situation;
use crate::text::{counted, unpainted};

/// All that a drawing says.
pub struct Figure {
    pub(super) title: Vec<String>,
    pub(super) roots: Vec<DrawnNode>,
    /// The players' names, if the pictures have their colours.
    pub(super) players: Vec<String>,
}

/// One node.
pub(super) struct DrawnNode {
    /// The move that led here, or which visit to the root this is.
    pub name: String,
    pub is_max: bool,
    pub window: String,
    pub result: String,
    pub kind: Kind,
    /// The nodes in a subtree that is not drawn.
    pub folded: Option<u64>,
    pub is_best: bool,
    pub picture: Option<Picture>,
    pub children: Vec<DrawnNode>,
    pub skipped: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Searched,
    CutOff,
    TableHit,
    Hint,
    End,
}

impl Kind {
    pub const ALL: [Self; 5] =
        [Self::Searched, Self::CutOff, Self::TableHit, Self::Hint, Self::End];

    pub fn name(self) -> &'static str {
        match self {
            Self::Searched => "searched",
            Self::CutOff => "cut-off",
            Self::TableHit => "table hit",
            Self::Hint => "by hint",
            Self::End => "game over",
        }
    }

    pub fn fill(self) -> &'static str {
        match self {
            Self::Searched => "#ffffff",
            Self::CutOff => "#fde0dc",
            Self::TableHit => "#d5f0f5",
            Self::Hint => "#fdf3cf",
            Self::End => "#e9e9e9",
        }
    }
}

pub(super) const BEST_COLOUR: &str = "#15803d";

impl DrawnNode {
    pub fn role(&self) -> &'static str {
        if self.is_max { "max" } else { "min" }
    }

    /// What happened here, beyond an ordinary search.
    pub fn notes(&self) -> Vec<String> {
        let kind = (self.kind != Kind::Searched).then(|| self.kind.name().into());
        kind.into_iter().chain(self.folded.map(|nodes| counted(nodes, "node"))).collect()
    }

    /// The lines of a box in a picture.
    pub fn lines(&self) -> Vec<String> {
        let head =
            [format!("{} {}", self.name, self.role()), self.window.clone(), self.result.clone()];
        head.into_iter().chain(self.notes()).collect()
    }

    /// The lines of the box for the moves that were not searched.
    pub fn skipped_lines(&self) -> Vec<String> {
        let per_line = self.skipped.len().div_ceil(6).max(1);
        let moves = self.skipped.chunks(per_line).map(|moves| moves.join(", "));
        ["skipped".into()].into_iter().chain(moves).collect()
    }
}

impl Figure {
    /// `tree` may be of a faster form of the game, as long as its moves are the same.
    pub fn new<N: Notation, G: Game<Move = N::Move>>(
        root: &Situation<'_, N>,
        tree: &Tree<G>,
        best_line: &[N::Move],
        title: &str,
        stats: Stats,
        has_pictures: bool,
    ) -> Self {
        let describer = Describer { root, has_pictures };
        let roots = (1..).zip(tree.roots()).map(|(visit, node)| {
            let name = if tree.roots().len() > 1 { format!("pass {visit}") } else { "root".into() };
            describer.node(node, root, name, Some(best_line))
        });
        let counts =
            [(stats.nodes, "node"), (stats.cutoffs, "cut-off"), (stats.table_hits, "table hit")];
        let title = vec![
            format!("{title}{}", root.verdict(tree.value())),
            counts.map(|(count, noun)| counted(count, noun)).join(", "),
            format!("Values are for {}, who is max. α and β are the window on entry.", root.who()),
        ];
        let players = root
            .game
            .picture(&root.position)
            .map(|_| [0, 1].map(|player| root.player_name(player)));
        Self { title, roots: roots.collect(), players: players.into_iter().flatten().collect() }
    }
}

struct Describer<'a, N: Notation> {
    root: &'a Situation<'a, N>,
    has_pictures: bool,
}

impl<N: Notation> Describer<'_, N> {
    /// `line` is the rest of the best line, if the node is on it.
    fn node<G: Game<Move = N::Move>>(
        &self,
        node: &Node<G>,
        now: &Situation<'_, N>,
        name: String,
        line: Option<&[N::Move]>,
    ) -> DrawnNode {
        let children = node.children().iter().filter_map(|child| {
            let mv = child.last_move()?;
            let line = line.and_then(|line| line.strip_prefix(&[mv]));
            Some(self.node(child, &now.after(mv), now.move_name(mv), line))
        });
        let picture = || {
            now.game
                .picture(&now.position)
                .unwrap_or_else(|| Picture::of_text(&unpainted(&now.draw())))
        };
        let shown = |value: Score| self.root.result(value);
        let (alpha, beta) = node.window();
        let alpha = alpha.map_or("-∞".into(), |alpha| shown(alpha).to_string());
        // Rounded up, where `shown` rounds down, so that a window never closes.
        let beta = beta.map_or("∞".into(), |beta| (shown(beta - 1) + 1).to_string());
        DrawnNode {
            name,
            is_max: node.is_max(),
            window: format!("α={alpha} β={beta}"),
            result: match (node.result().lower(), node.result().upper()) {
                (Some(value), Some(_)) => format!("= {}", shown(value)),
                (Some(lower), None) => format!("≥ {}", shown(lower)),
                (None, upper) => format!("≤ {}", shown(upper.unwrap_or_default())),
            },
            kind: match node.source() {
                Source::Outcome => Kind::End,
                Source::Hint => Kind::Hint,
                Source::Table => Kind::TableHit,
                _ if node.is_cut_off() => Kind::CutOff,
                _ => Kind::Searched,
            },
            folded: Some(node.nodes()).filter(|&nodes| nodes > 1 && node.children().is_empty()),
            is_best: line.is_some(),
            picture: self.has_pictures.then(picture),
            children: children.collect(),
            skipped: node.skipped().iter().map(|&mv| now.move_name(mv)).collect(),
        }
    }
}
