//! A recorded search, as the caller reads it.

use std::fmt::{self, Debug};

use crate::game::{Bounds, Game, Score};

/// The search that [`Solver::tree`](crate::Solver::tree) made.
///
/// Every score in it is from the side of the player to move at the root, and counts the points
/// scored on the way from the root. So max nodes take the largest and min nodes the smallest.
pub struct Tree<G: Game> {
    pub(super) value: Score,
    pub(super) roots: Vec<Node<G>>,
}

impl<G: Game> Tree<G> {
    /// The value of the root.
    pub fn value(&self) -> Score {
        self.value
    }

    /// One node for each visit to the root. The tuned search makes several, with different windows.
    pub fn roots(&self) -> &[Node<G>] {
        &self.roots
    }
}

/// Where a node's result came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// The game is over.
    Outcome,
    /// [`Game::bounds`] settled the result for this window.
    Hint,
    /// The transposition table settled the result for this window.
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
    /// The position.
    pub fn position(&self) -> &G::Position {
        &self.position
    }

    /// The move that led here. A root has none.
    pub fn last_move(&self) -> Option<G::Move> {
        self.mv
    }

    /// Is it the turn of the player who moves at the root?
    pub fn is_max(&self) -> bool {
        self.side.is_max
    }

    /// The open window `(alpha, beta)` on entry. `None` is an infinite end.
    pub fn window(&self) -> (Option<Score>, Option<Score>) {
        let window = self.side.for_root(Bounds { lower: self.window.0, upper: self.window.1 });
        (window.lower(), window.upper())
    }

    /// What the visit proved: a value, or a bound on one side.
    pub fn result(&self) -> Bounds {
        self.side.for_root(self.result)
    }

    /// Where the result came from.
    pub fn source(&self) -> Source {
        self.source
    }

    /// Was a move good enough to leave others untried?
    pub fn is_cut_off(&self) -> bool {
        self.cut_off
    }

    /// The visits in this subtree, this one and unrecorded ones included.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The moves searched, in that order. Empty on the last recorded level.
    pub fn children(&self) -> &[Self] {
        &self.children
    }

    /// The legal moves that a cut-off or [`Game::candidates`] left out. Empty where `children` is.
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

/// How a node's scores translate to the root's.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub(super) is_max: bool,
    /// The root player's points on the way here, less the other's.
    pub(super) lead: Score,
}

impl Side {
    fn for_root(self, bounds: Bounds) -> Bounds {
        bounds.shifted(self.lead, !self.is_max)
    }
}
