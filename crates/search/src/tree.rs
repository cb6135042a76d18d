//! The record of a search.

use crate::error::Halt;
use crate::score::shift;
use crate::{Bounds, Game, Score, Step};

/// The search that [`Solver::tree`](crate::Solver::tree) made.
///
/// Every score in it is from the side of the player to move at the root, and counts the points
/// scored on the way from the root. So max nodes take the largest and min nodes the smallest.
pub struct Tree<G: Game> {
    value: Score,
    roots: Vec<Node<G>>,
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
    /// [`Game::bounds`] said enough.
    Hint,
    /// The table said enough.
    Table,
    /// Its moves were searched.
    Search,
}

/// One visit to one position.
pub struct Node<G: Game> {
    position: G::Position,
    mv: Option<G::Move>,
    side: Side,
    window: (Score, Score),
    result: Bounds,
    source: Source,
    cut_off: bool,
    nodes: u64,
    children: Vec<Node<G>>,
    skipped: Vec<G::Move>,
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

/// How a node's scores translate to the root's.
#[derive(Clone, Copy)]
struct Side {
    is_max: bool,
    /// The root player's points on the way here, less the other's.
    lead: Score,
}

impl Side {
    fn for_root(self, bounds: Bounds) -> Bounds {
        bounds.shifted(self.lead, !self.is_max)
    }
}

/// Listens to a search. `()` is the listener that costs nothing.
pub(crate) trait Record<G: Game> {
    /// The next `enter` is reached by this move.
    fn play(&mut self, _mv: G::Move, _step: &Step<G::Position>) {}

    fn enter(&mut self, _position: &G::Position, _alpha: Score, _beta: Score) -> Result<(), Halt> {
        Ok(())
    }

    fn cut_off(&mut self) {}

    fn leave(&mut self, _game: &G, _score: Score, _source: Source) {}
}

impl<G: Game> Record<G> for () {}

pub(crate) struct Recorder<G: Game> {
    levels: usize,
    /// The recorded nodes that have been entered and not left, root first.
    path: Vec<Node<G>>,
    /// How far below the last recorded level the search is.
    hidden: usize,
    next: Option<(G::Move, Side)>,
    /// How many more nodes may be recorded.
    room: usize,
    roots: Vec<Node<G>>,
}

impl<G: Game> Recorder<G> {
    pub fn new(levels: usize, room: usize) -> Self {
        Self { levels, path: Vec::new(), hidden: 0, next: None, room, roots: Vec::new() }
    }

    pub fn finish(&mut self, value: Score) -> Tree<G> {
        Tree { value, roots: std::mem::take(&mut self.roots) }
    }
}

impl<G: Game> Record<G> for Recorder<G> {
    fn play(&mut self, mv: G::Move, step: &Step<G::Position>) {
        self.next = self.path.last().map(|&Node { side: Side { is_max, lead }, .. }| {
            let points = if is_max { step.points } else { step.points.saturating_neg() };
            (mv, Side { is_max: is_max == step.again, lead: shift(lead, points) })
        });
    }

    fn enter(&mut self, position: &G::Position, alpha: Score, beta: Score) -> Result<(), Halt> {
        let next = self.next.take();
        if let Some(last) = self.path.get_mut(self.levels) {
            last.nodes += 1;
            self.hidden += 1;
            return Ok(());
        }
        self.room = self.room.checked_sub(1).ok_or(Halt::TreeTooLarge)?;
        self.path.push(Node {
            position: position.clone(),
            mv: next.map(|(mv, _)| mv),
            side: next.map_or(Side { is_max: true, lead: 0 }, |(_, side)| side),
            window: (alpha, beta),
            result: Bounds::ANY,
            source: Source::Search,
            cut_off: false,
            nodes: 1,
            children: Vec::new(),
            skipped: Vec::new(),
        });
        Ok(())
    }

    fn cut_off(&mut self) {
        if let (0, Some(node)) = (self.hidden, self.path.last_mut()) {
            node.cut_off = true;
        }
    }

    fn leave(&mut self, game: &G, score: Score, source: Source) {
        if self.hidden > 0 {
            self.hidden -= 1;
            return;
        }
        let Some(mut node) = self.path.pop() else { return };
        node.source = source;
        node.result = match source {
            Source::Outcome => Bounds::exact(score),
            _ => Bounds::proved_by(score, node.window.0, node.window.1),
        };
        if !node.children.is_empty() {
            let skipped = |mv: &G::Move| node.children.iter().all(|child| child.mv != Some(*mv));
            node.skipped = game.moves(&node.position).iter().copied().filter(skipped).collect();
        }
        match self.path.last_mut() {
            Some(parent) => {
                parent.nodes += node.nodes;
                parent.children.push(node);
            }
            None => self.roots.push(node),
        }
    }
}
