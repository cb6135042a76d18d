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

const LEAST_NODES_FOR_LENGTHS: u64 = 4_000_000;

/// The board, every move's value with the best marked, the result in words, and the main line.
///
/// In a game with a [`win`](search::Game::win), it also gives each win's length, and in the main line the winner hurries
/// and the loser holds out. That has about two million nodes of its own, or more in a large budget, and is left out where they are not
/// enough, or once the solver's time is up or its cancel flag is set.
///
/// # Errors
///
/// Those of the solver. It is called twice, and each call has the solver's budget.
pub fn explain<N: Notation<Position: Eq + Hash>>(
    solver: &mut Solver<N>,
    position: &N::Position,
) -> Result<String, Error<N::Move>> {
    // The lengths have nodes of their own, but only what the two calls leave of the time.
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

/// Draws the top `levels` of the search that the solver's algorithm makes for the value of `position`.
///
/// Give it a new solver, since one that has met the position before answers from its table.
///
/// # Errors
///
/// Those of the solver. It is called twice, and each call has the solver's budget.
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
    // A drawing recurses once for each of its levels.
    let drawn = || draw(&Figure::new(&root, (solver.game(), &tree), &line, heading), format);
    Ok(unpainted(&search::on_a_large_stack(drawn)))
}
