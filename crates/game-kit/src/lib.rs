#![doc = include_str!("../README.md")]

mod play;

use std::hash::Hash;

use game_shell::drawing::{Figure, Heading, draw};
use game_shell::explaining::Explanation;
use game_shell::situation::Situation;
use game_shell::text::unpainted;
#[doc(inline)]
pub use game_shell::{drawing::Format, notation::Notation, picture::Picture, picture::Shape};
pub use play::Play;
use search::{Error, Solver};

/// `explain` runs an extra search to find how many moves each win or loss takes. That search gets a limit of at least
/// this many nodes, even if the solver's own limit is smaller. It uses about half of them.
const LEAST_NODES_FOR_LENGTHS: u64 = 4_000_000;

/// Explains a position as text: the board, every move's value, the result, and the main line (principal variation).
///
/// If the game implements [`win`](search::Game::win), the text also shows how many moves each win or loss takes. The
/// main line is then the quickest win against the longest defence.
///
/// Finding these move counts takes up to about two million extra nodes. More nodes are allowed if the solver has a
/// large node limit or time limit. A count is left out if the extra nodes run out, if the solver's time is up, or if
/// the search is cancelled.
///
/// # Errors
///
/// Returns any error from [`Solver::analyze`] or [`Solver::best_line`]. The solver's budget applies to each of those
/// two calls.
pub fn explain<N: Notation<Position: Eq + Hash>>(
    solver: &mut Solver<N>,
    position: &N::Position,
) -> Result<String, Error<N::Move>> {
    // `add_lengths` finds how many moves each win or loss takes. It gets its own node limit, but no extra time.
    // `pooled` starts the clock now, so the time that `analyze` and `best_line` take counts against `add_lengths`.
    let budget = solver.budget().clone();
    let for_lengths = match budget.nodes_left() {
        Some(nodes) => budget.nodes(nodes.max(LEAST_NODES_FOR_LENGTHS)).pooled(),
        None => budget.pooled(),
    };

    let mut explanation = Explanation::new(solver.analyze(position)?, solver.best_line(position)?);
    if solver.game().win().is_some() {
        solver.within(for_lengths, |solver| explanation.add_lengths(solver, position));
    }
    Ok(unpainted(&explanation.text(&Situation::new(solver.game(), position), "", &[])))
}

/// Searches for the value of `position`, and draws the top `levels` of the search tree.
///
/// Pass a new solver. A solver that has seen the position before answers from its transposition table, which leaves
/// almost nothing to draw.
///
/// # Errors
///
/// Returns any error from [`Solver::tree`] or [`Solver::best_line`]. The solver's budget applies to each of those two
/// calls.
pub fn tree<N: Notation>(
    solver: &mut Solver<N>,
    position: &N::Position,
    levels: usize,
    format: Format,
) -> Result<String, Error<N::Move>> {
    let tree = solver.tree(position, levels)?;
    let stats = solver.stats();
    let line = solver.best_line(position)?;
    let root = Situation::new(solver.game(), position);
    let heading = Heading {
        title: "With best play ",
        stats,
        depth: None,
        has_pictures: format == Format::Svg,
    };
    // Drawing recurses once for each level of the tree, so a deep tree needs a large stack.
    let drawn = || draw(&Figure::new(&root, (solver.game(), &tree), &line, heading), format);
    Ok(unpainted(&search::on_a_large_stack(drawn)))
}
