//! How the solver chooses a move in a game.

#[cfg(test)]
mod tests;

use search::{Budget, Endless, Error, Game, Score, Solver};

use crate::notation::Notation;
use crate::situation::{Situation, repeats};

/// This part of the limits goes to the search. The rest is kept for choosing the most natural of the best moves.
const SEARCH_SHARE: f64 = 0.95;
/// How many moves ahead the solver looks for a quick end.
const HORIZON: i32 = 4;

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
pub fn within_nodes<G: Game, T>(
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
    if let (Some(depth), Some(value)) = (depth, seen.range.value())
        && !repeats(solver.game(), position)
        && let Some(mv) = quickest_move(solver, position, value, depth)?
    {
        return Ok(Choice { mv, value: Some(value) });
    }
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

/// The most natural of the quickest wins or the longest defences, if `depth` moves and the budget are enough to find one.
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

/// A move that ends the game with the most that there is to get.
fn finishing_move<G: Game>(game: &G, position: &G::Position) -> Option<Choice<G::Move>> {
    let most = game.bounds(position).upper()?;
    // A player who has lost, or who gains by endless play, holds out instead.
    if most < 0 || game.endless_play(position) == Some(Endless::Win) {
        return None;
    }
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
        let target = step.target_after(value);
        let reaches = step.moves_again();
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
    // Every move gets a short look before any gets a longer one.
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

/// The lowest is the most natural move.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// The further moves to the end, or `HORIZON` if that is far. It is negated for a loss.
    length: i32,
    /// The move's estimated worth, negated.
    loss: Score,
    place: usize,
}

/// This is a function of its own so that it is compiled once, and not for each game.
#[inline(never)]
fn sorted(mut ranks: Vec<Rank>) -> Vec<Rank> {
    ranks.sort_unstable();
    ranks
}

/// Can the winner end the game within `depth` moves after this one, and gain at least `score` with them all? It is false
/// once the `budget` is spent. A hint can know a result long before the game ends, so this uses only the rules.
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
    // The winner needs one move that does it, and the loser has to have none that escapes.
    if winner_moves { moves.iter().any(ends) } else { moves.iter().all(ends) }
}
