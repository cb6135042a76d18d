//! Chooses the solver's move in interactive play.
//!
//! Among equally good moves, the solver prefers the most *natural* one, meaning the one that a person would expect.
//! That is the quickest win or the slowest loss. Any remaining tie goes to the move with the best `Game::estimate`.

#[cfg(test)]
mod tests;

use search::{Budget, Endless, Error, Game, Score, Solver};

use crate::notation::Notation;
use crate::situation::{Situation, repeats};

/// The fraction of the budget for the main search. The rest is for finding the most natural of the best moves.
const SEARCH_SHARE: f64 = 0.95;
/// The number of moves that the solver looks ahead to see whether the game ends soon.
const HORIZON: i32 = 4;

pub struct Choice<M> {
    pub mv: M,
    /// The position's value, if the move is proven to achieve it.
    pub value: Option<Score>,
}

impl<M: Copy> Choice<M> {
    /// Returns the move's name, followed by a note on whether the move is proven or a guess.
    pub fn remark<N: Notation<Move = M> + ?Sized>(&self, now: &Situation<'_, N>) -> String {
        let certainty = self.value.map_or("a guess, not proven".into(), |value| {
            format!("proven: with best play {}", now.verdict(value))
        });
        format!("{} ({certainty}).", now.move_name(self.mv))
    }
}

/// Runs `call` with a reduced budget: at most `nodes` nodes, and at most half of the remaining budget. This is for
/// searches whose result is useful but not essential.
pub fn within_nodes<G: Game, T>(
    solver: &mut Solver<G>,
    nodes: u64,
    call: impl FnOnce(&mut Solver<G>) -> T,
) -> T {
    solver.within(solver.budget().divided(2, nodes), call)
}

/// Chooses a move in an unfinished position. With a `depth`, searches only that many moves ahead.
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
    if let (Some(depth), Some(value)) = (depth, seen.range.value())
        && !repeats(solver.game(), position)
        && let Some(mv) = quickest_move(solver, position, value, depth)?
    {
        return Ok(Choice { mv, value: Some(value) });
    }
    let value = seen.range.value().filter(|&value| seen.best_move_at_least == Some(value));
    let mv = match seen.range.value() {
        // Positions can repeat, so keep the move that the search chose. Another move of equal value might lead into a
        // cycle and never win.
        _ if repeats(solver.game(), position) => None,
        // All moves lose, and all losses have the same value, so no search is needed to prove that a move is best. Pick
        // the move that delays the loss longest.
        Some(lost @ ..0) if solver.game().win().is_some() => {
            Some(in_natural_order(solver, position, lost, u64::MAX)[0])
        }
        Some(value) if depth.is_none() => most_natural(solver, position, value, u64::MAX),
        _ => None,
    };
    Ok(Choice { mv: mv.or(seen.best_move).unwrap_or(fallback), value })
}

/// Returns a move that wins soonest or loses latest. `in_natural_order` breaks any tie. Returns `None` if `depth` or
/// the budget is too small to find such a move.
fn quickest_move<G: Game>(
    solver: &mut Solver<G>,
    position: &G::Position,
    value: Score,
    depth: u32,
) -> Result<Option<G::Move>, Error<G::Move>> {
    let budget = solver.budget().first(SEARCH_SHARE);
    let quickest = match solver
        .within(budget, |solver| solver.quickest_moves(position, value, depth as usize))
    {
        Err(Error::Unproven(_)) => return Ok(None),
        quickest => quickest?,
    };
    if quickest.len() < 2 {
        return Ok(quickest.first().copied());
    }
    let moves = in_natural_order(solver, position, value, u64::MAX);
    Ok(moves.into_iter().find(|mv| quickest.contains(mv)))
}

/// Looks for a move that ends the game immediately and achieves the upper bound from `Game::bounds`. No other move can
/// be better.
fn finishing_move<G: Game>(game: &G, position: &G::Position) -> Option<Choice<G::Move>> {
    let most = game.bounds(position).upper()?;
    // The player to move should prolong the game if that player is losing, or would win by endless play.
    if most < 0 || game.endless_play(position) == Some(Endless::Win) {
        return None;
    }
    let finishes = |&mv: &G::Move| {
        let step = game.play(position, mv);
        game.outcome(step.position()).is_some_and(|end| step.worth(end) == most)
    };
    game.moves(position).iter().copied().find(finishes).map(|mv| Choice { mv, value: Some(most) })
}

/// Returns the most natural move that is proven to achieve `value`. `nodes` limits only the work of ordering the moves,
/// not the proofs.
pub(crate) fn most_natural<G: Game>(
    solver: &mut Solver<G>,
    position: &G::Position,
    value: Score,
    nodes: u64,
) -> Option<G::Move> {
    in_natural_order(solver, position, value, nodes).into_iter().find(|&mv| {
        let step = solver.game().play(position, mv);
        let target = step.target_after(value);
        let reaches = step.moves_again();
        solver.reaches(step.position(), target).ok() == Some(reaches)
    })
}

/// Returns the legal moves, most natural first. A winner prefers quick wins, a loser prefers slow losses, and ties
/// are broken by the game's estimates.
fn in_natural_order<G: Game>(
    solver: &Solver<G>,
    position: &G::Position,
    value: Score,
    nodes: u64,
) -> Vec<G::Move> {
    let game = solver.game();
    let budget = solver.budget().divided(1, nodes);
    let moves = game.moves(position);
    let mut ranks = Vec::new();
    for (place, &mv) in moves.iter().enumerate() {
        let step = game.play(position, mv);
        let next = game.outcome(step.position()).unwrap_or_else(|| game.estimate(step.position()));
        ranks.push(Rank {
            length: HORIZON * value.signum(),
            loss: step.worth(next).saturating_neg(),
            place,
        });
    }
    // Deepen iteratively, so that one move cannot use up the budget before the others are tried.
    for depth in (0..HORIZON).filter(|_| value != 0) {
        for rank in ranks.iter_mut().filter(|rank| rank.length.abs() == HORIZON) {
            if ends_within(
                game,
                (position, moves[rank.place]),
                value.abs(),
                value > 0,
                depth,
                &budget,
            ) {
                rank.length = depth * value.signum();
            }
        }
    }
    sorted(ranks).into_iter().map(|rank| moves[rank.place]).collect()
}

/// The sort key of a move. The most natural move has the lowest rank.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// The number of moves after this one until the game ends, or `HORIZON` if no end was found. In a lost position the
    /// number is negated, so that longer defences sort first.
    length: i32,
    /// The move's estimated value, negated so that better moves sort first.
    loss: Score,
    place: usize,
}

/// Sorts the ranks. This function is separate and not generic, so the sort is compiled once instead of once for each
/// game.
#[inline(never)]
fn sorted(mut ranks: Vec<Rank>) -> Vec<Rank> {
    ranks.sort_unstable();
    ranks
}

/// Returns true if the winner can force the game to end within `depth` moves after `mv`, and gain at least `score` by
/// then. The gain includes any points that `mv` itself scores. Returns false once `budget` is used up.
///
/// This search ignores `Game::bounds` and the game's other search hints. Those can prove a result long before the game
/// ends, so they do not show how many moves are left.
fn ends_within<G: Game>(
    game: &G,
    (position, mv): (&G::Position, G::Move),
    score: Score,
    is_winners_move: bool,
    depth: i32,
    budget: &Budget,
) -> bool {
    let step = game.play(position, mv);
    let for_winner = |gain: Score| if is_winners_move { gain } else { gain.saturating_neg() };
    if let Some(outcome) = game.outcome(step.position()) {
        return for_winner(step.worth(outcome)) >= score;
    }
    if depth == 0 {
        return false;
    }
    let moves = game.moves(step.position());
    if budget.is_late() || budget.nodes_left().is_some_and(|left| left < moves.len() as u64) {
        return false;
    }
    budget.charge_nodes(moves.len() as u64);
    let rest = score.saturating_sub(for_winner(step.points()));
    let winner_moves = is_winners_move == step.moves_again();
    let ends = |&mv: &G::Move| {
        ends_within(game, (step.position(), mv), rest, winner_moves, depth - 1, budget)
    };
    // The winner needs just one move that succeeds. On the loser's turn, the winner must succeed after every move.
    if winner_moves { moves.iter().any(ends) } else { moves.iter().all(ends) }
}
