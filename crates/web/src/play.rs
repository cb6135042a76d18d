//! Answers the Play view's requests: choosing the solver's move, and reviewing a finished game.

use std::time::Duration;

use game_shell::solving::CaseSolver;
use serde_json::{Value, json};

use crate::games::PageGame;
use crate::reading::Chosen;
use crate::request::{Replied, Request};

const THINKING_TIME: Duration = Duration::from_secs(1);

/// Chooses a move for the player to move. If the request has a `level`, the solver looks only that many moves ahead.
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
/// The positions are solved from last to first. The review stops at the first position that cannot be solved within
/// [`THINKING_TIME`].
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
