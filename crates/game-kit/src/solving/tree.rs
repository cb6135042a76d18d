//! The search of a case, recorded for a drawing.

use search::{Algorithm, Bounds, Solver};

use super::partial::Partial;
use super::problem::{Move, Position, Problem, Searched};
use super::reply::Reply;
use super::solver::CaseSolver;
use super::watch::ProvenSoFar;
use crate::drawing::{Figure, Heading, Lecture, Order};

/// A larger tree is of no use as a drawing.
pub const MAX_TREE_NODES: usize = 2000;

/// What to draw.
#[derive(Clone, Copy)]
pub struct TreeOptions<'a> {
    /// What comes before the result.
    pub title: &'a str,
    /// How many levels are drawn below the root.
    pub levels: usize,
    /// How far the search looks, if not to the end.
    pub depth: Option<u32>,
    /// The order in which moves are tried.
    pub order: Order,
    /// Does each node need its board?
    pub has_pictures: bool,
}

impl<P: Problem> CaseSolver<'_, P> {
    /// The search, the best line and any sorting of moves share the time limit.
    pub fn tree(
        &mut self,
        position: &Position<P>,
        options: TreeOptions<'_>,
    ) -> Searched<P, Reply<Move<P>, Figure>> {
        let TreeOptions { title, levels, depth, order, has_pictures } = options;
        let (now, settings) = (self.problem.situation(position), self.settings.clone());
        // The case's own solver searches nothing here. It only builds the hinted game, and starts the clock.
        let (root, budget) = self
            .with(position, |solver, root| Ok(((root.clone(), depth), solver.budget().clone())))?;
        let game = self.solver.as_ref().expect("`with` has built it").game();
        let memory = (settings.memory / 2).saturating_sub(self.game_bytes);
        let lecture = &Lecture::new(game, order, memory, &budget);
        let solver = |algorithm: Algorithm| {
            let builder =
                Solver::builder(lecture).algorithm(algorithm).memory(memory).budget(budget.clone());
            settings.watched(builder.max_tree_nodes(MAX_TREE_NODES), &ProvenSoFar::default())
        };

        let tree = solver(settings.algorithm).tree(&root, levels);
        let (stats, value) = (budget.spent(), tree.as_ref().ok().map(|tree| tree.value()));
        self.spent = stats;
        let figure = tree.and_then(|tree| {
            // Every algorithm has the same best line, and the tuned one finds it soonest.
            let line = solver(Algorithm::Tuned).best_line(&root);
            let line = lecture.failure().map_or(line, Err)?;
            Ok(Figure::new(
                &now,
                (&lecture, &tree),
                &line,
                Heading { title, stats, depth, has_pictures },
            ))
        });
        figure.map(Reply::Proven).or_else(|error| {
            let found = Partial::from_error(error)?;
            // With a depth, or while moves were being sorted, the search was not proving this position's value.
            let found =
                if depth.is_none() && order == Order::Given { found } else { Partial::NOTHING };
            let range = value.filter(|_| depth.is_none()).map_or(found.range, Bounds::exact);
            Ok(Reply::Unproven(Partial {
                range,
                missing: "the whole tree and its best line",
                ..found
            }))
        })
    }
}
