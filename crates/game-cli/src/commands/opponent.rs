//! How the solver chooses a move in `play`.

use std::cmp::Reverse;

use search::{Game, Score, Solver, Step};

use super::answer::Partial;
use crate::failure::Failure;
use crate::session::{Desk, Work};
use crate::unhinted::Unhinted;
use crate::{Move, Position, Problem, Session, Show};

/// The parts of the limits for a move that go to the proof, and to choosing among proven moves.
const PROOF_SHARE: f64 = 0.75;
const STYLE_SHARE: f64 = 0.9;
/// How many moves ahead the solver looks for a quick end.
const HORIZON: usize = 4;

pub(crate) struct Choice {
    pub mv: Move,
    /// The position's value, if the move is proven to achieve it.
    pub value: Option<Score>,
}

/// A move in a game that is not over.
pub(crate) fn choose<P: Show>(
    desk: &mut Desk<'_, P>,
    case: &P::Case,
    depth: Option<u32>,
) -> Result<Choice, Failure> {
    let (session, position) = desk.open(case);
    if let Some(choice) = finishing_move(session.game(), &position) {
        return Ok(choice);
    }
    let mut fallback = session.game().moves(&position)[0];
    if depth.is_none() {
        session.allow(PROOF_SHARE);
        match session.ask(|solver| solver.solve(&position)) {
            Ok(solution) => {
                session.allow(STYLE_SHARE);
                let mv =
                    most_telling::<P>(session, &position, solution.value).or(solution.best_move);
                return Ok(Choice { mv: mv.unwrap_or(fallback), value: Some(solution.value) });
            }
            Err(error) => fallback = Partial::from_error(error)?.best_move.unwrap_or(fallback),
        }
    }
    session.allow(1.0);
    let depth = depth.map_or(usize::MAX, |depth| depth as usize);
    Ok(match session.ask(|solver| solver.deepen(&position, depth)) {
        Ok(seen) => {
            // A lost position has no best move to find, but can still be played well.
            let is_hopeless = seen.range.value().is_some_and(|value| value < 0) && !P::HAS_MARGIN;
            let stubborn = is_hopeless.then(|| by_style(session, &position, seen.value)[0]);
            let mv = stubborn.or(seen.best_move).unwrap_or(fallback);
            Choice { mv, value: seen.exact.then_some(seen.value) }
        }
        Err(error) => Choice { mv: Partial::from_error(error).map(|_| fallback)?, value: None },
    })
}

/// A move that ends the game with the most that there is to get.
fn finishing_move<G: Game<Move = Move>>(game: &G, position: &G::Position) -> Option<Choice> {
    let most = game.bounds(position).upper()?;
    let finishes = |&mv: &Move| {
        let step = game.play(position, mv);
        game.outcome(step.position()).is_some_and(|end| worth(&step, end) == most)
    };
    game.moves(position).iter().copied().find(finishes).map(|mv| Choice { mv, value: Some(most) })
}

/// Of the moves that achieve `value`, the one that a person would expect.
fn most_telling<P: Problem>(
    session: &mut Session<P::Game>,
    position: &Position<P>,
    value: Score,
) -> Option<Move> {
    by_style(session, position, value).into_iter().find(|&mv| {
        let step = session.game().play(position, mv);
        let (rest, next) = (value - step.points(), step.position());
        match step.moves_again() {
            true => session.ask(|solver| solver.reaches(next, rest)) == Ok(true),
            false => session.ask(|solver| solver.reaches(next, 1 - rest)) == Ok(false),
        }
    })
}

/// The moves, those first that bring a win soonest or put off a loss longest, then by estimate.
fn by_style<G: Game<Move = Move>>(
    session: &mut Session<G>,
    position: &G::Position,
    value: Score,
) -> Vec<Move> {
    let (game, budget) = (session.game(), |spent: u64| session.budget_after(spent));
    let mut work = Work::default();
    // Hints know a result early, which hides how far away it is. Looking ahead needs no keys.
    let mut solver = Solver::new(Unhinted { game, key: |_| () });
    let mut moves = game.moves(position).to_vec();
    moves.sort_by_cached_key(|&mv| {
        let step = game.play(position, mv);
        let ends_in = (0..HORIZON).find(|&depth| {
            solver.set_budget(budget(work.nodes));
            let seen = solver.look_ahead(step.position(), depth);
            work.add_call(solver.stats());
            let ends = seen.map_or([None; 2], |seen| [seen.range.lower(), seen.range.upper()]);
            ends.into_iter().flatten().any(|end| worth(&step, end) == value)
        });
        let soonest = ends_in.unwrap_or(HORIZON) as Score * value.signum();
        let next = game.outcome(step.position()).unwrap_or_else(|| game.estimate(step.position()));
        (soonest, Reverse(worth(&step, next)))
    });
    session.work.add(work);
    moves
}

/// What a move is worth to its maker, given the value of the next position.
pub(crate) fn worth<T>(step: &Step<T>, next: Score) -> Score {
    step.points() + if step.moves_again() { next } else { -next }
}
