//! The listener that builds a [`Tree`] from the steps of a search.

use super::listener::Listener;
use super::node::{Node, Side, Source, Tree};
use crate::game::{Bounds, Game, Score, Step, shift};
use crate::halt::Halt;

/// The maximum depth of a recorded tree. Dropping or printing a tree recurses once per level, and this limit ensures
/// that the recursion fits on any thread's stack.
const MAX_LEVELS: usize = 2000;

pub(crate) struct Recorder<G: Game> {
    levels: usize,
    /// The recorded nodes that have been entered but not yet left, starting with the root.
    path: Vec<Node<G>>,
    /// Nodes deeper than `levels` are not recorded. This counts the unrecorded nodes that have been entered but not yet
    /// left. It is 0 while the search is at a recorded node.
    hidden: usize,
    /// The move that leads to the next node to be entered, and that node's [`Side`].
    next: Option<(G::Move, Side)>,
    /// The number of further nodes that may be recorded.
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

impl<G: Game> Listener<G> for Recorder<G> {
    const RECORDS: bool = true;

    fn play(&mut self, mv: G::Move, step: &Step<G::Position>) {
        self.next = self.path.last().map(|&Node { side: Side { is_max, lead }, .. }| {
            let points = if is_max { step.points() } else { step.points().saturating_neg() };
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
        if self.room == 0 || self.path.len() > MAX_LEVELS {
            return Err(Halt::TreeTooLarge);
        }
        self.room -= 1;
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
        if self.hidden == 0
            && let Some(node) = self.path.last_mut()
        {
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
