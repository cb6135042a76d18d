//! Generates random endings (endgame positions). A bot is graded on these if the game is too large to explore from its
//! start.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use game_shell::erased::{Move, Position};
use game_shell::problem::Problem;
use game_shell::situation::{legal_moves, repeats};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::answers::PositionKey;

const ENDINGS: u64 = 200;
/// A random game is abandoned after this many moves, and yields no ending.
const LONGEST_GAME: usize = 10_000;

pub(super) struct Ending {
    /// The moves that lead from the start to the ending.
    pub moves: Vec<Move>,
    /// The number of moves left. This is the upper bound from `Problem::moves_left`, if there is one. Otherwise it is
    /// counted in the random game that produced this ending.
    pub moves_left: u32,
}

/// Returns up to `ENDINGS` distinct endings. `moves_left` says roughly how many moves each ending should have left. The
/// same `seed` gives the same endings.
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

/// Returns a pseudo-random number that depends only on `value`.
pub(super) fn scrambled(value: impl std::hash::Hash) -> usize {
    FxBuildHasher.hash_one(FxBuildHasher.hash_one(value)) as usize
}

/// Plays one random game from `start`, and returns a position near the end of that game.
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
        // Avoid moves that end the game, because an early win would stop the game before it reaches an endgame. If
        // positions can repeat, however, the players could avoid the end forever. So in that case, stop playing as soon
        // as any legal move would end the game.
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

/// Returns the ending that comes `wanted` moves before the end of a game. `moves` lists all the moves of that game
/// except the last one.
fn counted_back(mut moves: Vec<Move>, wanted: u32) -> Ending {
    let length = moves.len() + 1;
    moves.truncate(length.saturating_sub(wanted as usize));
    Ending { moves_left: (length - moves.len()) as u32, moves }
}
