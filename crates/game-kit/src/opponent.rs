//! How the solver chooses a move in a game.

use std::cmp::Reverse;

use search::{Error, Game, Moves, Score, Solver, Stats, Step};

use crate::notation::Notation;
use crate::session::{Limits, Session};
use crate::situation::Situation;

/// The part of the limits for a move that is not kept for choosing among proven moves.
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
    pub fn remark<N: Notation<Move = M>>(&self, now: &Situation<'_, N>) -> String {
        let certainty = self.value.map_or("a guess, not proven".into(), |value| {
            format!("proven: with best play {}", now.verdict(value))
        });
        format!("{} ({certainty}).", now.move_name(self.mv))
    }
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
    let fallback = *session.game().moves(position).first().ok_or(Error::NoMoves)?;
    session.allow(SEARCH_SHARE);
    let seen = session.ask(|solver| match depth {
        Some(depth) => solver.deepen(position, depth as usize),
        None => solver.choose(position),
    });
    session.allow(1.0);
    let seen = match seen {
        Err(Error::Unproven(so_far)) => {
            return Ok(Choice { mv: so_far.best_move.unwrap_or(fallback), value: None });
        }
        seen => seen?,
    };
    let value = seen.range.value().filter(|&value| seen.best_move_at_least == Some(value));
    let mv = match seen.range.value() {
        // A lost position has no best move to find, but can still be played well.
        Some(lost @ ..0) if !has_margin => Some(by_style(session, position, lost, u64::MAX)[0]),
        Some(value) if depth.is_none() => most_natural(session, position, value, u64::MAX),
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
    session: &mut Session<'_, '_, G>,
    position: &G::Position,
    value: Score,
    nodes: u64,
) -> Option<G::Move> {
    by_style(session, position, value, nodes).into_iter().find(|&mv| {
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
    nodes: u64,
) -> Vec<G::Move> {
    let (game, mut spent) = (session.game(), Stats::default());
    // Hints know a result early, which hides how far away it is.
    let mut solver = Solver::new(Unhinted(game));
    let moves = game.moves(position);
    // Every move gets a short look before any gets a longer one.
    let mut ends_in = vec![HORIZON; moves.len()];
    for depth in (0..HORIZON).filter(|_| value != 0) {
        for (&mv, ends_in) in
            moves.iter().zip(&mut ends_in).filter(|(_, ends_in)| **ends_in == HORIZON)
        {
            let (step, left) = (game.play(position, mv), session.left());
            let nodes =
                Some(left.nodes.map_or(nodes, |left| left.min(nodes)).saturating_sub(spent.nodes));
            solver.set_budget(Limits { nodes, ..left }.budget());
            let seen = solver.look_ahead(step.position(), depth);
            spent += solver.stats();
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
    drop(solver);
    session.spent += spent;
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
