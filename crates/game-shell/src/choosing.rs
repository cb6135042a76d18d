//! How the solver chooses a move in a game.

use std::cmp::Reverse;

use search::{Error, Game, Moves, Score, Solver, Step};

use crate::notation::Notation;
use crate::situation::{Situation, repeats};

/// This part of the limits goes to the search. The rest is kept for choosing the most natural of the best moves.
const SEARCH_SHARE: f64 = 0.95;
/// How many moves ahead the solver looks for a quick end.
const HORIZON: usize = 4;

pub struct Choice<M> {
    pub mv: M,
    /// The position's value, if the move is proven to achieve it.
    pub value: Option<Score>,
}

impl<M: Copy> Choice<M> {
    /// The move's name, and how sure the solver is.
    pub fn remark<N: Notation<Move = M> + ?Sized>(&self, now: &Situation<'_, N>) -> String {
        let certainty = self.value.map_or("a guess, not proven".into(), |value| {
            format!("proven: with best play {}", now.verdict(value))
        });
        format!("{} ({certainty}).", now.move_name(self.mv))
    }
}

/// Makes a call that may turn out to be of no use. It gets at most `nodes`, and half of what is left.
pub fn briefly<G: Game, T>(
    solver: &mut Solver<G>,
    nodes: u64,
    call: impl FnOnce(&mut Solver<G>) -> T,
) -> T {
    solver.within(solver.budget().divided(2, nodes), call)
}

/// A move in a game that is not over. With a `depth`, the solver looks only that far.
pub fn choose<G: Game>(
    solver: &mut Solver<G>,
    position: &G::Position,
    depth: Option<u32>,
) -> Result<Choice<G::Move>, Error<G::Move>> {
    if let Some(choice) = finishing_move(solver.game(), position) {
        return Ok(choice);
    }
    let fallback = *solver.game().moves(position).first().ok_or(Error::NoMoves)?;
    let seen = solver.within(solver.budget().first(SEARCH_SHARE), |solver| match depth {
        Some(depth) => solver.deepen(position, depth as usize),
        None => solver.choose(position),
    });
    let seen = match seen {
        Err(Error::Unproven(so_far)) => {
            return Ok(Choice { mv: so_far.best_move.unwrap_or(fallback), value: None });
        }
        seen => seen?,
    };
    let value = seen.range.value().filter(|&value| seen.best_move_at_least == Some(value));
    let mv = match seen.range.value() {
        // Another move of the same value might go round in circles.
        _ if repeats(solver.game(), position) => None,
        // A lost position has no best move to find, but can still be played well.
        Some(lost @ ..0) if solver.game().win().is_some() => {
            Some(in_natural_order(solver, position, lost, u64::MAX)[0])
        }
        Some(value) if depth.is_none() => most_natural(solver, position, value, u64::MAX),
        _ => None,
    };
    Ok(Choice { mv: mv.or(seen.best_move).unwrap_or(fallback), value })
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

/// Of the moves that achieve `value`, the one that a person would expect. Looking ahead takes at most `nodes`.
pub(crate) fn most_natural<G: Game>(
    solver: &mut Solver<G>,
    position: &G::Position,
    value: Score,
    nodes: u64,
) -> Option<G::Move> {
    in_natural_order(solver, position, value, nodes).into_iter().find(|&mv| {
        let step = solver.game().play(position, mv);
        let (target, reaches) = (step.target_after(value), step.moves_again());
        solver.reaches(step.position(), target).ok() == Some(reaches)
    })
}

/// Sorts the moves as a person would prefer them: a quick win first, or a loss that is put off longest, and
/// otherwise by their estimates.
fn in_natural_order<G: Game>(
    solver: &Solver<G>,
    position: &G::Position,
    value: Score,
    nodes: u64,
) -> Vec<G::Move> {
    let (game, budget) = (solver.game(), solver.budget().divided(1, nodes));
    // A hint can know a result long before the game ends, so lengths are measured without hints.
    let mut unhinted = Solver::builder(Unhinted(game)).budget(budget).unchecked().build();
    let moves = game.moves(position);
    // Every move gets a short look before any gets a longer one.
    let mut ends_in = vec![HORIZON; moves.len()];
    for depth in (0..HORIZON).filter(|_| value != 0) {
        for (&mv, ends_in) in
            moves.iter().zip(&mut ends_in).filter(|(_, ends_in)| **ends_in == HORIZON)
        {
            let step = game.play(position, mv);
            let seen = unhinted.look_ahead(step.position(), depth);
            let ends = seen.map_or([None; 2], |seen| [seen.range.lower(), seen.range.upper()]);
            if ends.into_iter().flatten().any(|end| step.worth(end) == value) {
                *ends_in = depth;
            }
        }
    }
    let mut ranked: Vec<_> = moves.into_iter().zip(ends_in).collect();
    ranked.sort_by_cached_key(|&(mv, ends_in)| {
        let step = game.play(position, mv);
        let next = game.outcome(step.position()).unwrap_or_else(|| game.estimate(step.position()));
        (ends_in as Score * value.signum(), Reverse(step.worth(next)))
    });

    ranked.into_iter().map(|(mv, _)| mv).collect()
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
