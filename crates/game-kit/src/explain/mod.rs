//! The board, every move's value, the main line and the reasons for it.

mod facts;
mod review;
mod words;

use std::hash::Hash;
use std::time::Duration;

use search::{Error, Solver};

use crate::notation::Notation;
use crate::session::{Limits, Session};
use crate::situation::Situation;
use crate::text::unpainted;
pub use facts::{Explanation, MoveRanges, move_ranges};
pub use review::{Reviewed, review};

/// The board, every move's value with the best marked, the result in words, and the main line.
///
/// In a game with a [`win`](Notation::win), it also gives each win's length, and in the main line the winner hurries
/// and the loser holds out. That has a small budget of its own, and is left out where that is not enough.
///
/// # Errors
///
/// Those of the solver. It is called twice, and each call has the solver's budget.
pub fn explain<N: Notation<Position: Eq + Hash>>(
    solver: &mut Solver<N>,
    position: &N::Position,
) -> Result<String, Error<N::Move>> {
    let mut explanation = Explanation::new(solver.analyze(position)?, solver.best_line(position)?);
    if solver.game().win().is_some() {
        let budget = solver.budget().clone();
        explanation.add_lengths(&mut Session::new(solver, Limits::NONE, Duration::ZERO), position);
        solver.set_budget(budget);
    }
    Ok(unpainted(&explanation.text(&Situation::new(solver.game(), position), "", &[])))
}
