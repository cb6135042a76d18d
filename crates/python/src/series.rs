//! Shortcuts for a script that calls the solver on a series of positions, for example to print who wins each small
//! position.
//!
//! In such a series, the values of a position's *options* (the positions one move away) are usually known already.
//! One pass over the options then yields the position's value, which is far cheaper than a search.

use search::{Error, Game, MAX_SCORE, Score, Solver};

use crate::game::{Move, PythonGame};
use crate::position::{Edge, Part, Position};
use crate::rules::Kind;

/// If a position is a Python integer from 0 to this limit, `grundy_value` assumes that it is a heap size, as in Nim.
/// Few positions should be reachable from such a heap.
const LARGEST_HEAP: i64 = 100_000;

/// Finds the value of `root`, and saves it for later queries.
pub fn value(search: &mut Solver<PythonGame>, root: &Position) -> Result<Score, Error<Move>> {
    let game = search.game();
    let mut known = root.known_value().or_else(|| game.outcome(root));
    if known.is_none() && game.rules.kind == Kind::Impartial {
        let loss = game.rules.loss() as Score;
        known =
            grundy_from_options(game, root).map(|grundy| if grundy == 0 { loss } else { -loss });
    }
    let value = match known.or_else(|| value_from_options(game, root)) {
        Some(value) => value,
        None => search.value(root)?,
    };
    if let Position::One(part) = root {
        part.value.get_or_init(|| value);
    }
    Ok(value)
}

/// Returns the value of an unfinished position, computed from the saved values of the positions one move away. Returns
/// `None` if the saved values are not enough to determine it.
fn value_from_options(game: &PythonGame, position: &Position) -> Option<Score> {
    let is_in_range = |score: &Score| (-MAX_SCORE..=MAX_SCORE).contains(score);
    let mut best = Some(Score::MIN);
    for mv in game.moves(position) {
        let step = game.play(position, mv);
        let next = step.position().known_value().filter(|_| is_in_range(&step.points()));
        let worth = next.map(|next| step.worth(next)).filter(is_in_range);
        // No move can be better than a win, so the values of the other moves are not needed.
        if worth.is_some() && worth == game.win() {
            return worth;
        }
        best = best.zip(worth).map(|(best, worth)| best.max(worth));
    }
    best
}

/// Finds the Grundy value of `root`, and saves it for later queries.
pub fn grundy_value(search: &mut Solver<PythonGame>, root: &Position) -> Result<u32, Error<Move>> {
    if let Some(value) = grundy_from_options(search.game(), root) {
        return Ok(value);
    }
    let is_heap = |part: &Part| {
        let size = search.game().in_python(|py| Ok(part.object.extract::<i64>(py).ok()));
        size.is_some_and(|size| (0..=LARGEST_HEAP).contains(&size))
    };
    // `tabulate_grundy` computes the Grundy value of every reachable position once. That is the fastest method for a
    // Nim-like heap. It is not tried for other positions, such as boards, because too many positions may be reachable
    // from them.
    let by_mex = root.iter().all(is_heap).then(|| search.tabulate_grundy(root));
    let value = match by_mex {
        None | Some(Err(Error::TooManyPositions)) => search.grundy(root)?,
        Some(answer) => answer?,
    };
    if let Position::One(part) = root {
        part.grundy.get_or_init(|| value);
    }
    Ok(value)
}

/// Computes the Grundy value of `position` from saved Grundy values, without a search. Each unfinished part needs
/// either its own saved value, or saved values for all the positions one move away. Otherwise this returns `None`.
fn grundy_from_options(game: &PythonGame, position: &Position) -> Option<u32> {
    let mut sum = 0;
    for part in position.iter() {
        sum ^= match part.grundy.get() {
            Some(&value) => value,
            None => {
                let is_over = game.outcome_of_part(part).is_some();
                let value = if is_over { 0 } else { game.with_edges(part, mex)? };
                *part.grundy.get_or_init(|| value)
            }
        };
    }
    Some(sum)
}

/// Looks up the Grundy value of the position after each edge. Returns the smallest number missing from those values,
/// which is called their *mex* (minimum excluded value). Returns `None` if any of the values is unknown.
fn mex(edges: &[Edge]) -> Option<u32> {
    let mut is_taken = vec![false; edges.len() + 1];
    for edge in edges {
        let mut value = 0;
        for part in edge.to.iter() {
            let is_over = matches!(part.outcome.get(), Some(Some(_)));
            value ^= if is_over { 0 } else { *part.grundy.get()? };
        }
        if let Some(is_taken) = is_taken.get_mut(value as usize) {
            *is_taken = true;
        }
    }
    is_taken.iter().position(|&is_taken| !is_taken).map(|value| value as u32)
}
