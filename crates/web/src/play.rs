//! Handles the requests from the page's Play view. They ask the solver to choose a move, or to review a finished game.

use std::time::Duration;

use game_shell::solving::CaseSolver;
use serde_json::{Value, json};

use crate::games::PageGame;
use crate::reading::Chosen;
use crate::request::{Replied, Request};

const THINKING_TIME: Duration = Duration::from_secs(1);

/// Chooses a move for the player whose turn it is. If the request has a `level` field, that field is the number of
/// moves that the solver looks ahead.
pub fn choose<P: PageGame>(request: &Request<'_>) -> Replied {
    let (mut solver, position) =
        Chosen::<P>::new(request)?.solver(request.settings(Some(THINKING_TIME)));
    if solver.problem.rules().outcome(&position).is_some() {
        return Err("the game is over".into());
    }
    let choice = solver.choose(&position, request.number("level", 1..=64)?)?;
    let now = solver.problem.situation(&position);
    Ok(json!({ "name": now.move_name(choice.mv), "remark": choice.remark(&now) }))
}

/// Judges each move of the game, and flags the mistakes.
///
/// The review works backwards from the last move. It stops when a position cannot be solved within [`THINKING_TIME`],
/// and the earlier moves are then not judged.
pub fn review<P: PageGame>(request: &Request<'_>) -> Replied {
    let Chosen { problem, case, moves, .. } = Chosen::<P>::new(request)?;
    let start = problem.erase(&case.position);
    let problem = problem.erased();
    let mut solver = CaseSolver::new(&problem, request.settings(Some(THINKING_TIME)));
    let moves: Vec<_> = moves.into_iter().map(Into::into).collect();
    let reviewed =
        game_shell::explaining::review(&problem.situation(&start), &moves, |position| {
            solver.solve(position)
        })?;
    let each = reviewed
        .iter()
        .map(|one| json!({ "judgement": one.judgement(), "mistake": one.is_mistake() }));
    Ok(json!({ "moves": each.collect::<Value>() }))
}
