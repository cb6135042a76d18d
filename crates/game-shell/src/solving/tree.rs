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
    /// The start of the title line. The search's result is appended to it.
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
    /// Searches `position`, and returns the search tree ready for drawing. One time limit covers the search, finding
    /// the best line, and any sorting of moves.
    pub fn tree(
        &mut self,
        position: &Position,
        options: TreeOptions<'_>,
    ) -> Searched<Reply<Figure>> {
        let TreeOptions { title, levels, depth, order, has_pictures } = options;
        // This call does not search. It only builds the game with its hints, and starts the budget's clock.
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
            // Discard the partial bounds if they are not about this position's true value. That happens with a depth
            // limit, and when the error may have come from the search that sorts moves.
            let found =
                if depth.is_none() && order == Order::Given { *found } else { Report::NOTHING };
            let range = value.filter(|_| depth.is_none()).map_or(found.range, Bounds::exact);
            Box::new(Report { range, missing: "the whole tree and its best line", ..found })
        }))
    }
}
