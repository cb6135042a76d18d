//! The search of a case, recorded for a drawing.

use search::{Algorithm, Bounds, Solver};

use super::adjusted::AdjustedGame;
use super::solver::CaseSolver;
use crate::drawing::{Figure, Heading, Order};
use crate::erased::Position;
use crate::report::{Reply, Report, Searched, Stop, reply};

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

impl CaseSolver {
    /// The search, the best line and any sorting of moves share the time limit.
    pub fn tree(
        &mut self,
        position: &Position,
        options: TreeOptions<'_>,
    ) -> Searched<Reply<Figure>> {
        let TreeOptions { title, levels, depth, order, has_pictures } = options;
        // The case's own solver searches nothing here. It only builds the hinted game, and starts the clock.
        let (root, budget) = self
            .with(position, |engine, root| Ok(((root.clone(), depth), engine.budget().clone())))?;
        let Self { problem, settings, engine, game_bytes, .. } = &*self;
        let memory = (settings.memory / 2).saturating_sub(*game_bytes);
        let adjusted = AdjustedGame::new(
            engine.as_ref().expect("`with` has built it").game(),
            order,
            memory,
            &budget,
        );
        let solver = |algorithm: Algorithm| {
            let mut builder = Solver::builder(adjusted.clone())
                .algorithm(algorithm)
                .memory(memory)
                .budget(budget.clone())
                .unchecked();
            if let Some(watcher) = settings.watcher.clone() {
                builder = builder.on_progress(move |now| watcher(now, None));
            }
            builder.max_tree_nodes(MAX_TREE_NODES).build()
        };

        let tree = solver(settings.algorithm).tree(&root, levels);
        let stats = budget.spent();
        let value = tree.as_ref().ok().map(|tree| tree.value());
        let figure = tree.and_then(|tree| {
            // Every algorithm has the same best line, and the tuned one finds it soonest.
            let line = solver(Algorithm::Tuned).best_line(&root);
            let line = adjusted.failure.take().map_or(line, Err)?;
            let heading = Heading { title, stats, depth, has_pictures };
            Ok(Figure::new(&problem.situation(position), (&adjusted, &tree), &line, heading))
        });
        Ok(reply(figure.map_err(|error| Stop::of(error, Some)))?.map_err(|found| {
            // With a depth, or while moves were being sorted, the search was not proving this position's value.
            let found =
                if depth.is_none() && order == Order::Given { *found } else { Report::NOTHING };
            let range = value.filter(|_| depth.is_none()).map_or(found.range, Bounds::exact);
            Box::new(Report { range, missing: "the whole tree and its best line", ..found })
        }))
    }
}
