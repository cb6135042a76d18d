//! How the solver chooses a move in a game.

use std::cmp::Reverse;

use search::{Error, Game, Moves, Score, Solver, Stats, Step};

use crate::session::{Limits, Session};

/// The parts of the limits for a move that go to the proof, and to choosing among proven moves.
const PROOF_SHARE: f64 = 0.75;
const STYLE_SHARE: f64 = 0.9;
/// How many moves ahead the solver looks for a quick end.
const HORIZON: usize = 4;

pub struct Choice<M> {
    pub mv: M,
    /// The position's value, if the move is proven to achieve it.
    pub value: Option<Score>,
}

/// A move in a game that is not over. With a `depth`, the solver looks only that far.
pub fn choose<G: Game>(
    session: &mut Session<'_, '_, G>,
    position: &G::Position,
    depth: Option<u32>,
    has_margin: bool,
) -> Result<Choice<G::Move>, Error<G::Move>> {
    if let Some(choice) = finishing_move(session.game(), position) {
        return Ok(choice);
    }
    let mut fallback = *session.game().moves(position).first().ok_or(Error::NoMoves)?;
    if depth.is_none() {
        session.allow(PROOF_SHARE);
        match session.ask(|solver| solver.solve(position)) {
            Ok(solution) => {
                session.allow(STYLE_SHARE);
                let mv = most_natural(session, position, solution.value).or(solution.best_move);
                return Ok(Choice { mv: mv.unwrap_or(fallback), value: Some(solution.value) });
            }
            Err(Error::Unproven(so_far)) => fallback = so_far.best_move.unwrap_or(fallback),
            Err(error) => return Err(error),
        }
    }
    session.allow(1.0);
    let depth = depth.map_or(usize::MAX, |depth| depth as usize);
    match session.ask(|solver| solver.deepen(position, depth)) {
        Ok(seen) => {
            // A lost position has no best move to find, but can still be played well.
            let is_hopeless = seen.range.value().is_some_and(|value| value < 0) && !has_margin;
            let stubborn = is_hopeless.then(|| by_style(session, position, seen.value)[0]);
            let mv = stubborn.or(seen.best_move).unwrap_or(fallback);
            Ok(Choice { mv, value: seen.exact.then_some(seen.value) })
        }
        Err(Error::Unproven(_)) => Ok(Choice { mv: fallback, value: None }),
        Err(error) => Err(error),
    }
}

/// A move that ends the game with the most that there is to get.
fn finishing_move<G: Game>(game: &G, position: &G::Position) -> Option<Choice<G::Move>> {
    let most = game.bounds(position).upper()?;
    let finishes = |&mv: &G::Move| {
        let step = game.play(position, mv);
        game.outcome(step.position()).is_some_and(|end| step.worth(end) == most)
    };
    game.moves(position).iter().copied().find(finishes).map(|mv| Choice { mv, value: Some(most) })
}

/// Of the moves that achieve `value`, the one that a person would expect.
fn most_natural<G: Game>(
    session: &mut Session<'_, '_, G>,
    position: &G::Position,
    value: Score,
) -> Option<G::Move> {
    by_style(session, position, value).into_iter().find(|&mv| {
        let step = session.game().play(position, mv);
        let (rest, next) = (value.saturating_sub(step.points()), step.position());
        match step.moves_again() {
            true => matches!(session.ask(|solver| solver.reaches(next, rest)), Ok(true)),
            false => matches!(
                session.ask(|solver| solver.reaches(next, Score::saturating_sub(1, rest))),
                Ok(false)
            ),
        }
    })
}

/// The moves, those first that bring a win soonest or put off a loss longest, then by estimate.
fn by_style<G: Game>(
    session: &mut Session<'_, '_, G>,
    position: &G::Position,
    value: Score,
) -> Vec<G::Move> {
    let (game, mut spent) = (session.game(), Stats::default());
    // Hints know a result early, which hides how far away it is.
    let mut solver = Solver::new(Unhinted(game));
    let mut moves = game.moves(position).to_vec();
    moves.sort_by_cached_key(|&mv| {
        let step = game.play(position, mv);
        let ends_in = (0..HORIZON).find(|&depth| {
            let left = session.left();
            let nodes = left.nodes.map(|nodes| nodes.saturating_sub(spent.nodes));
            solver.set_budget(Limits { nodes, ..left }.budget());
            let seen = solver.look_ahead(step.position(), depth);
            spent += solver.stats();
            let ends = seen.map_or([None; 2], |seen| [seen.range.lower(), seen.range.upper()]);
            ends.into_iter().flatten().any(|end| step.worth(end) == value)
        });
        let soonest = ends_in.unwrap_or(HORIZON) as Score * value.signum();
        let next = game.outcome(step.position()).unwrap_or_else(|| game.estimate(step.position()));
        (soonest, Reverse(step.worth(next)))
    });
    drop(solver);
    session.spent += spent;
    moves
}

/// A game with none of its hints.
struct Unhinted<'a, G>(&'a G);

impl<G: Game> Game for Unhinted<'_, G> {
    type Position = G::Position;
    type Move = G::Move;
    type Key = G::Key;

    fn outcome(&self, position: &G::Position) -> Option<Score> {
        self.0.outcome(position)
    }
    fn moves(&self, position: &G::Position) -> Moves<G::Move> {
        self.0.moves(position)
    }
    fn play(&self, position: &G::Position, mv: G::Move) -> Step<G::Position> {
        self.0.play(position, mv)
    }
    fn key(&self, position: &G::Position) -> G::Key {
        self.0.key(position)
    }
}
