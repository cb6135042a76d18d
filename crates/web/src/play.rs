//! The solver's moves in a game, and the review afterwards.

use std::time::Duration;

use game_kit::solving::CaseSolver;
use search::Game;
use serde_json::{Value, json};

use crate::games::Offered;
use crate::reading::Chosen;
use crate::request::{Replied, Request};

const THINKING_TIME: Duration = Duration::from_secs(1);

/// A move for whoever is to move. With a `level`, the solver looks only so many moves ahead.
pub fn choose<P: Offered>(request: &Request<'_>) -> Replied {
    let Chosen { problem, position, .. } = Chosen::<P>::new(request)?;
    if problem.rules().outcome(&position).is_some() {
        return Err("the game is over".into());
    }
    let mut solver = CaseSolver::new(&problem, request.settings(Some(THINKING_TIME)));
    let (choice, now) =
        (solver.choose(&position, request.number("level", 1..=64)?)?, problem.situation(&position));
    Ok(json!({ "name": now.move_name(choice.mv), "remark": choice.remark(&now) }))
}

/// What each move kept or threw away, as far back as the thinking time can prove.
pub fn review<P: Offered>(request: &Request<'_>) -> Replied {
    let Chosen { problem, case, moves, .. } = Chosen::<P>::new(request)?;
    let mut solver = CaseSolver::new(&problem, request.settings(Some(THINKING_TIME)));
    let reviewed =
        game_kit::explaining::review(&problem.situation(&case.position), &moves, |position| {
            solver.solve(position)
        })?;
    let each = reviewed
        .iter()
        .map(|one| json!({ "judgement": one.judgement(), "mistake": one.is_mistake() }));
    Ok(json!({ "moves": each.collect::<Value>() }))
}
