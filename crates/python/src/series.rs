//! Shortcuts for a series of queries, as when a script prints who wins for all small positions.
//!
//! In such a series, the values of a position's *options* (the positions one move away) are usually known already.
//! One pass over the options then yields the position's value, which is far cheaper than a search.

use search::{Error, Game, MAX_SCORE, Score, Solver};

use crate::game::{Move, PythonGame};
use crate::position::{Edge, Part, Position};
use crate::rules::Kind;

/// A position that is an integer from 0 to this limit is assumed to be a heap size, so that few positions are
/// reachable from it.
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

/// Returns the value of an unfinished position if the saved values of its options determine it.
fn value_from_options(game: &PythonGame, position: &Position) -> Option<Score> {
    let is_in_range = |score: &Score| (-MAX_SCORE..=MAX_SCORE).contains(score);
    let mut best = Some(Score::MIN);
    for mv in game.moves(position) {
        let step = game.play(position, mv);
        let next = step.position().known_value().filter(|_| is_in_range(&step.points()));
        let worth = next.map(|next| step.worth(next)).filter(is_in_range);
        // Nothing is better than a win, so the other options do not matter.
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
    // Tabulating computes the Grundy value of every reachable position once. That is the fastest method for a heap,
    // but a board may have too many reachable positions.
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

/// Returns the Grundy value of `position` if the Grundy values of the options of all its parts are saved.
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

/// Returns the mex: the smallest number that is not the Grundy value of an option. Returns `None` if the Grundy value
/// of some option is unknown.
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
