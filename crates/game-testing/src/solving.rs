//! Helpers that call the solver of `game-shell` in the same way as the commands do.

use game_shell::problem::Case;
use game_shell::solving::{CaseSolver, Settings, explanation_json};
use judge::{Contest, Position};
use serde_json::Value;

pub(crate) fn new_solver<P: Contest>(problem: &P, settings: Settings) -> CaseSolver {
    CaseSolver::new(&problem.erased(), settings)
}

/// Solves `position`, and returns its answer in the judge's output format, as if it were case 1 of an input. Returns
/// `None` if the search reaches a limit.
pub(crate) fn answer_line<P: Contest>(
    problem: &P,
    solver: &mut CaseSolver,
    position: &Position<P>,
) -> Option<String> {
    let case = Case::new(problem.erase(position));
    let reply = solver.reply(&case.position, None).expect("true rules");
    reply.ok().map(|answer| solver.problem.answer_line(&case, &answer))
}

/// Returns the JSON that `explain --json` prints for `position`.
pub fn explained<P: Contest>(
    problem: &P,
    solver: &mut CaseSolver,
    position: &Position<P>,
) -> Value {
    let position = problem.erase(position);
    let explanation = solver.explain(&position).expect("true rules");
    explanation_json(1, &solver.problem.situation(&position), &explanation)
}
