//! The public types that describe a recorded search.

use std::fmt::{self, Debug};

use crate::game::{Bounds, Game, Score};

/// A search that [`Solver::tree`](crate::Solver::tree) recorded.
///
/// Every score in the tree is from the viewpoint of the player to move at the root, and includes the points scored on
/// the way from the root. So a *max node*, where that player moves, takes the largest score of its children. A *min
/// node*, where the opponent moves, takes the smallest.
pub struct Tree<G: Game> {
    pub(super) value: Score,
    pub(super) roots: Vec<Node<G>>,
}

impl<G: Game> Tree<G> {
    /// Returns the value of the root position.
    pub fn value(&self) -> Score {
        self.value
    }

    /// Returns one node for each search of the root position. The default algorithm,
    /// [`Tuned`](crate::Algorithm::Tuned), searches the root several times, each time with a different alpha-beta
    /// window.
    pub fn roots(&self) -> &[Node<G>] {
        &self.roots
    }
}

/// The origin of a node's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// The game is over, so the result is its [`outcome`](Game::outcome).
    Outcome,
    /// The result came from [`Game::bounds`] or [`Game::bounds_for`]. Those bounds were tight enough for the node's
    /// alpha-beta window, so no moves were searched.
    Hint,
    /// A stored result was enough for the node's alpha-beta window, so no moves were searched. The result came from the
    /// transposition table, or from a [`Tabulation`](crate::Tabulation) that was given to the solver.
    Table,
    /// The position's moves were searched.
    Search,
}

/// One visit to one position.
pub struct Node<G: Game> {
    pub(super) position: G::Position,
    pub(super) mv: Option<G::Move>,
    pub(super) side: Side,
    pub(super) window: (Score, Score),
    pub(super) result: Bounds,
    pub(super) source: Source,
    pub(super) cut_off: bool,
    pub(super) nodes: u64,
    pub(super) children: Vec<Node<G>>,
    pub(super) skipped: Vec<G::Move>,
}

impl<G: Game> Node<G> {
    /// Returns the position that was visited.
    pub fn position(&self) -> &G::Position {
        &self.position
    }

    /// Returns the move that led to this node, or `None` for a root.
    pub fn last_move(&self) -> Option<G::Move> {
        self.mv
    }

    /// Returns whether this is a max node, where the player to move is the same as at the root.
    pub fn is_max(&self) -> bool {
        self.side.is_max
    }

    /// Returns the alpha-beta window `(alpha, beta)` at the start of the visit. The window excludes both of its ends.
    /// `None` stands for an infinite end.
    pub fn window(&self) -> (Option<Score>, Option<Score>) {
        let window = self.side.for_root(Bounds { lower: self.window.0, upper: self.window.1 });
        (window.lower(), window.upper())
    }

    /// Returns what the visit proved: an exact value, a lower bound or an upper bound.
    pub fn result(&self) -> Bounds {
        self.side.for_root(self.result)
    }

    /// Returns where the result came from.
    pub fn source(&self) -> Source {
        self.source
    }

    /// Returns whether there was a cut-off: one move was good enough that the remaining moves were skipped.
    pub fn is_cut_off(&self) -> bool {
        self.cut_off
    }

    /// Returns the number of visits in this subtree, including this node and the visits too deep to be recorded.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Returns a node for each move that was searched, in search order. The slice is empty if this node is on the
    /// deepest level that was recorded.
    pub fn children(&self) -> &[Self] {
        &self.children
    }

    /// Returns the legal moves that were not searched, because of a cut-off or because [`Game::candidates`] omitted
    /// them.
    ///
    /// The slice is empty if the node has no recorded children.
    pub fn skipped(&self) -> &[G::Move] {
        &self.skipped
    }
}

impl<G: Game<Position: Debug, Move: Debug>> Debug for Tree<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tree").field("value", &self.value).field("roots", &self.roots).finish()
    }
}

impl<G: Game<Position: Debug, Move: Debug>> Debug for Node<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node")
            .field("last_move", &self.mv)
            .field("position", &self.position)
            .field("is_max", &self.is_max())
            .field("window", &self.window())
            .field("result", &self.result())
            .field("source", &self.source)
            .field("children", &self.children)
            .field("skipped", &self.skipped)
            .finish_non_exhaustive()
    }
}

/// The data needed to convert a node's scores to the viewpoint of the player to move at the root.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub(super) is_max: bool,
    /// The points that the root player has scored on the way to this node, minus the opponent's points.
    pub(super) lead: Score,
}

impl Side {
    fn for_root(self, bounds: Bounds) -> Bounds {
        bounds.shifted(self.lead, !self.is_max)
    }
}
