//! The board, every move's value, the main line and the reasons for it.

mod facts;
mod review;
mod words;

use std::hash::Hash;

use search::{Error, Solver};

use crate::notation::Notation;
use crate::text::{Situation, unpainted};
pub use facts::{Explanation, MoveRanges, move_ranges};
pub use review::{Reviewed, review};

/// The board, every move's value with the best marked, the result in words, and the main line.
///
/// In a game with a [`win`](Notation::win), it also gives each win's length, and in the main line the winner hurries
/// and the loser holds out. That has about two million nodes of its own, and is left out where they are not
/// enough, or once the solver's time is up or its cancel flag is set.
///
/// # Errors
///
/// Those of the solver. It is called twice, and each call has the solver's budget.
pub fn explain<N: Notation<Position: Eq + Hash>>(
    solver: &mut Solver<N>,
    position: &N::Position,
) -> Result<String, Error<N::Move>> {
    solver.assume_win_is(solver.game().win());
    // The lengths have nodes of their own, but only what the two calls leave of the time.
    let for_lengths = solver.budget().clone().nodes(u64::MAX).pooled();
    let mut explanation = Explanation::new(solver.analyze(position)?, solver.best_line(position)?);
    if solver.game().win().is_some() {
        solver.within(for_lengths, |solver| explanation.add_lengths(solver, position));
    }
    Ok(unpainted(&explanation.text(&Situation::new(solver.game(), position), "", &[])))
}
