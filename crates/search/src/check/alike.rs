//! Checks `Game::key` and `Game::index_of` in a game where positions can repeat.
//!
//! The usual check compares the minimax values of positions that share a key, but minimax cannot solve a game that
//! repeats. However, the keys of such a game must meet a stricter requirement, which can be tested quickly without any
//! values. Two positions with the same key must be *alike*. Each move from one position must match a move from the
//! other. Two moves match if they score the same points and lead to the same key.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::fault::{CheckError, Checked, Fault};
use super::kind::{FaultKind, Shared};
use crate::budget::Meter;
use crate::error::Error;
use crate::game::{Endless, Game, Step};
use crate::tabulation::Wins;
use crate::tabulation::representative;
use crate::transposition::{hash_of, heap_bytes};

/// Checks that positions with the same index or key are alike, which means that their moves have the same effects. Also
/// checks `Game::position_at` and `Game::predecessors`.
///
/// Positions are visited breadth-first from `starts`. `count` is incremented for each position in which no fault is
/// found.
pub(super) fn check_alike<G: Game<Position: Eq + Hash>>(
    game: &G,
    starts: Vec<G::Position>,
    meter: &mut Meter<'_>,
    count: &mut u64,
    mut free_bytes: usize,
) -> Checked<G, ()> {
    // A solver stores a position under its index, or under its key if it has no index. The `Result` here only tells the
    // two cases apart: `Ok(index)` or `Err(key)`. `Err` is not a failure.
    let index_or_key =
        |position: &G::Position| game.index_of(position).ok_or_else(|| game.key(position));
    let mut queue: VecDeque<_> =
        starts.iter().filter(|start| game.outcome(start).is_none()).cloned().collect();
    let mut visited = FxHashSet::from_iter(starts);
    // For each index or key, the first position seen with it, and a hash of that position's moves.
    let mut first = FxHashMap::default();
    let wins = Wins::default();
    while let Some(position) = queue.pop_front() {
        let broken = |error| Err(Fault::in_rules(&position, error).into());
        // For each move, a hash of its effects: the points scored, who moves next, and the position that results.
        let mut effects = Vec::new();
        for mv in game.moves(&position) {
            meter.visit(0).or(Err(CheckError::Unfinished))?;
            let step = game.play(&position, mv);
            // If the move ends the game, `next` is `Ok(outcome)`. Otherwise it is an `Err` that holds the next
            // position's index or key. Here too, `Err` is not a failure.
            let next = game.outcome(&step.position).ok_or_else(|| index_or_key(&step.position));
            if game.endless_play(&position) == Some(Endless::Draw)
                && (step.wide_points != 0
                    || next.as_ref().is_ok_and(|&end| wins.of_outcome(end).is_err()))
            {
                return broken(Error::HasPoints);
            }
            if !matches!(next, Ok(0)) {
                check_predecessors(game, &position, &step, meter)?;
            }
            effects.push(hash_of(&(step.wide_points, step.again, &next)));
            if next.is_err() && visited.insert(step.position.clone()) {
                let bytes = 3 * (3 * size_of::<G::Position>() + heap_bytes(&step.position));
                free_bytes = free_bytes.checked_sub(bytes).ok_or(CheckError::Unfinished)?;
                queue.push_back(step.position);
            }
        }
        effects.sort_unstable();
        effects.dedup();
        let place = index_or_key(&position);
        let summary = hash_of(&(&effects, game.endless_play(&position)));
        let shared = match place {
            _ if effects.is_empty() => return broken(Error::NoMoves),
            Ok(index) if index >= game.index_count() => {
                return broken(Error::BadIndex);
            }
            Ok(_) => Shared::Index,
            Err(_) => Shared::Key,
        };
        match first.entry(place) {
            Entry::Vacant(entry) => {
                entry.insert((position, summary));
            }
            Entry::Occupied(entry) if entry.get().1 == summary => {}
            Entry::Occupied(entry) => {
                let fault = Fault::in_method(&position, FaultKind::MovesDiffer { shared });
                return Err(fault.beside(&entry.get().0).into());
            }
        }
        *count += 1;
    }
    Ok(())
}

/// Checks that `Game::position_at` and `Game::predecessors` are consistent with `step`, which is the result of one move
/// from `position`. Does nothing if the game does not implement `predecessors`.
fn check_predecessors<G: Game>(
    game: &G,
    position: &G::Position,
    step: &Step<G::Position>,
    meter: &mut Meter<'_>,
) -> Checked<G, ()> {
    let broken = |kind, other| Err(Fault::in_method(position, kind).beside(other).into());
    let Some(predecessors) = game.predecessors(&step.position) else { return Ok(()) };
    let from_index = |position: &G::Position| representative(game, position);
    let index = game.index_of(position);
    let next = game.index_of(&step.position);
    for (position, index) in [(position, index), (&step.position, next)] {
        let is_same = |other: G::Position| {
            game.index_of(&other) == index && game.outcome(&other) == game.outcome(position)
        };
        if !from_index(position).is_some_and(is_same) {
            return broken(FaultKind::WrongPositionAt, position);
        }
    }
    if !predecessors
        .iter()
        .any(|before| before.again == step.again && game.index_of(&before.position) == index)
    {
        return broken(FaultKind::MissingPredecessor, &step.position);
    }
    // Check that a listed predecessor really has a move to `step.position`. This requires generating all the
    // predecessor's moves. To save time, each call checks only one of the predecessors, chosen by the node count.
    let before = &predecessors[meter.stats.nodes as usize % predecessors.len()];
    let leads_here = |mv| {
        let after = game.play(&before.position, mv);
        after.again == before.again
            && game.outcome(&after.position) != Some(0)
            && game.index_of(&after.position) == next
    };
    let is_open =
        from_index(&before.position).is_some() && game.outcome(&before.position).is_none();
    if is_open && !game.moves(&before.position).into_iter().any(leads_here) {
        return broken(FaultKind::FalsePredecessor, &step.position);
    }
    Ok(())
}
