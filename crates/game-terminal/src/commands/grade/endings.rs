//! Random endings, for a game that is too large to grade from its start.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use game_shell::erased::{Move, Position};
use game_shell::problem::Problem;
use game_shell::situation::{legal_moves, repeats};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::answers::PositionKey;

const ENDINGS: u64 = 200;
/// A random game that is longer than this gives no ending.
const LONGEST_GAME: usize = 10_000;

pub(super) struct Ending {
    /// The moves from the start that set it up.
    pub moves: Vec<Move>,
    /// The most moves that are left. If the game cannot tell, it is the number that were left in the random game.
    pub moves_left: u32,
}

/// Up to `ENDINGS` different endings with about this many `moves_left`. The same `seed` gives the same ones.
pub(super) fn random(
    problem: &Problem,
    start: &Position,
    moves_left: &RangeInclusive<u32>,
    seed: u64,
) -> Vec<Ending> {
    let start = start.without_moves();
    let mut seen = FxHashSet::default();
    let endings =
        (0..ENDINGS).filter_map(|number| ending(problem, &start, moves_left, (seed, number)));
    endings
        .filter(|ending| {
            seen.insert(PositionKey::of(problem, &problem.after(&start, &ending.moves)))
        })
        .collect()
}

/// A number that looks random, but depends only on `value`.
pub(super) fn scrambled(value: impl std::hash::Hash) -> usize {
    FxBuildHasher.hash_one(FxBuildHasher.hash_one(value)) as usize
}

fn ending(
    problem: &Problem,
    start: &Position,
    moves_left: &RangeInclusive<u32>,
    seed: (u64, u64),
) -> Option<Ending> {
    let below = |count: usize, step: usize| scrambled((seed, step)) % count;
    let lengths = (moves_left.end() - moves_left.start()) as usize + 1;
    let wanted = moves_left.start() + (scrambled(seed) % lengths) as u32;

    let rules = problem.rules();
    let mut position = start.clone();
    let mut moves = Vec::new();
    while moves.len() < LONGEST_GAME {
        let left = problem.moves_left(&position);
        if let Some(moves_left) = left.filter(|&left| left <= wanted) {
            return rules.outcome(&position).is_none().then_some(Ending { moves, moves_left });
        }
        // A game that is won early would leave too much of the board open, so the players put off the end. In a game
        // that repeats they could do that for ever, so there a move that ends the game is taken at once.
        let mut choices = legal_moves(rules, &position);
        let all_choices = choices.len();
        choices.retain(|&mv| rules.outcome(rules.play(&position, mv).position()).is_none());
        if choices.is_empty() || repeats(rules, &position) && choices.len() < all_choices {
            return left.is_none().then(|| counted_back(moves, wanted));
        }
        let mv = choices[below(choices.len(), moves.len())];
        position = problem.after(&position, &[mv]);
        moves.push(mv);
    }
    None
}

/// The ending that starts `wanted` moves before the end of a game, which is one move after these `moves`.
fn counted_back(mut moves: Vec<Move>, wanted: u32) -> Ending {
    let length = moves.len() + 1;
    moves.truncate(length.saturating_sub(wanted as usize));
    Ending { moves_left: (length - moves.len()) as u32, moves }
}
