//! Records the search tree of one position, for the `tree` command to draw.

use search::{Algorithm, Bounds, Solver};

use super::adjusted::AdjustedGame;
use super::solver::CaseSolver;
use crate::drawing::{Figure, Heading, Order};
use crate::erased::Position;
use crate::report::{Reply, Report, Searched, Stop, reply};

/// The maximum number of nodes in a drawing. A larger tree would be unreadable.
pub const MAX_TREE_NODES: usize = 2000;

/// The options for recording and drawing a search tree.
#[derive(Clone, Copy)]
pub struct TreeOptions<'a> {
    /// The first words of the drawing's title. The result of the search is appended to them.
    pub title: &'a str,
    /// The number of levels to draw below the root.
    pub levels: usize,
    /// The depth limit of the search, or `None` to search to the end of the game.
    pub depth: Option<u32>,
    /// The order in which moves are tried.
    pub order: Order,
    /// True if each node should include a picture of its board.
    pub has_pictures: bool,
}

impl CaseSolver {
    /// Searches `position`, and returns the search tree ready for drawing.
    ///
    /// The best line (the principal variation) is found by a second search, and sorting the moves may need more
    /// searches. All these searches share one time limit.
    pub fn tree(
        &mut self,
        position: &Position,
        options: TreeOptions<'_>,
    ) -> Searched<Reply<Figure>> {
        let TreeOptions { title, levels, depth, order, has_pictures } = options;
        // This call does not search. It only starts the clock for the time limit, and builds `self.engine`. The engine
        // is needed for `engine.game()`, the version of the game that is optimized for search.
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
            // All the algorithms find the same best line, so use the fastest algorithm, `Tuned`.
            let line = solver(Algorithm::Tuned).best_line(&root);
            let line = adjusted.failure.take().map_or(line, Err)?;
            let heading = Heading { title, stats, depth, has_pictures };
            Ok(Figure::new(&problem.situation(position), (&adjusted, &tree), &line, heading))
        });
        Ok(reply(figure.map_err(|error| Stop::of(error, Some)))?.map_err(|found| {
            // A limit stopped the search, and `found` has the bounds that were proved until then. Discard those bounds
            // in two cases, because they may not apply to this position's true value:
            // - There is a depth limit, so the bounds are based on estimates.
            // - The moves are sorted, so the bounds may come from a search that was only sorting moves.
            let found =
                if depth.is_none() && order == Order::Given { *found } else { Report::NOTHING };
            let range = value.filter(|_| depth.is_none()).map_or(found.range, Bounds::exact);
            Box::new(Report { range, missing: "the whole tree and its best line", ..found })
        }))
    }
}
