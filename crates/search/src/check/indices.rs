//! Explains why a tabulation (a table with the value of every position) failed verification. The cause is a mistake in
//! `Game::index_of`, `Game::position_at` or `Game::predecessors`, and this module finds out which.
//!
//! A *misfit* is a position whose entry in the tabulation is inconsistent with the rules. Two positions are *alike* if
//! their moves score the same points and lead to the same indices. Only positions that are alike may share an index.

use super::fault::Fault;
use super::kind::{FaultKind, Shared};
use crate::error::Error;
use crate::game::{Game, Step};
use crate::tabulation::{Misfit, representative};

type FaultIn<G> = Fault<<G as Game>::Position, <G as Game>::Move>;

/// Returns the fault in `index_of`, `position_at` or `predecessors` that caused `misfit`, a table entry that is
/// inconsistent with the rules.
#[cold]
pub(crate) fn explain_misfit<G: Game>(game: &G, misfit: Misfit<G::Position>) -> Option<FaultIn<G>> {
    match misfit {
        Misfit::AtIndex(index) => {
            let position = game.position_at(index)?;
            let fault = wrong_index(game, &position, index)
                .or_else(|| fault_in_moves(game, &position, index));
            Some(
                fault
                    .or_else(|| false_predecessor(game, &position, index))
                    .unwrap_or_else(|| collision(game, &position)),
            )
        }
        Misfit::Elsewhere(position) => Some(collision(game, &position)),
    }
}

/// Returns a fault if `index_of(position)` is not `index`. The caller got `position` from `position_at(index)`.
pub(super) fn wrong_index<G: Game>(
    game: &G,
    position: &G::Position,
    index: usize,
) -> Option<FaultIn<G>> {
    // A position in which the game has ended in a draw does not need an index.
    let is_wrong = game.outcome(position) != Some(0) && game.index_of(position) != Some(index);
    let kind = FaultKind::IndexDiffers { index, index_of: game.index_of(position) };
    is_wrong.then(|| Fault::in_method(position, kind))
}

/// Checks that each move from `position` can be followed backwards, and returns the first fault. `index` is the index
/// of `position`.
///
/// If a move leads to `next`, then `next` must have a valid index, and one of its predecessors must have the index
/// `index`.
fn fault_in_moves<G: Game>(game: &G, position: &G::Position, index: usize) -> Option<FaultIn<G>> {
    let with_move = |kind, next: &G::Position, mv| Fault {
        mv: Some(mv),
        ..Fault::in_method(position, kind).beside(next)
    };
    for mv in game.moves(position) {
        let step = game.play(position, mv);
        let next = &step.position;
        let outcome = game.outcome(next);
        if outcome == Some(0) {
            continue;
        }
        let next_index = game.index_of(next);
        if next_index >= Some(game.index_count()) {
            return Some(Fault::in_rules(next, Error::BadIndex));
        }
        let stand_in = next_index.and_then(|index| game.position_at(index));
        let Some(stand_in) = stand_in.filter(|other| game.index_of(other) == next_index) else {
            return Some(with_move(FaultKind::WrongPositionAt, next, mv));
        };
        let Some(predecessors) = game.predecessors(&stand_in) else { continue };
        let is_this_move = |before: &Step<G::Position>| {
            before.again == step.again && game.index_of(&before.position) == Some(index)
        };
        let is_listed = predecessors.iter().any(is_this_move);
        let next_lists_it = game.predecessors(next).is_some_and(|own| own.iter().any(is_this_move));
        // `stand_in` and `next` share an index, so they must be interchangeable. Report a collision if their outcomes
        // differ, or if `position` is listed as a predecessor of `next` but not of `stand_in`.
        let differs = game.outcome(&stand_in) != outcome || !is_listed && next_lists_it;
        if differs {
            return Some(collision(game, next));
        }
        if !is_listed {
            return Some(with_move(FaultKind::MissingPredecessor, next, mv));
        }
    }
    None
}

/// Returns a fault if `position` is wrongly listed as a predecessor. `index` is the index of `position`.
///
/// Searches all indices for a position `other` that meets both conditions:
///
/// - A listed predecessor of `other` has the index `index`.
/// - `position` has no move to `other`.
fn false_predecessor<G: Game>(
    game: &G,
    position: &G::Position,
    index: usize,
) -> Option<FaultIn<G>> {
    let steps = game.moves(position).map(|mv| game.play(position, mv));
    for other_index in 0..game.index_count() {
        let Some(other) = game.position_at(other_index) else { continue };
        if game.outcome(&other) == Some(0) {
            continue;
        }
        let predecessors = game.predecessors(&other).unwrap_or_default();
        for before in
            predecessors.iter().filter(|before| game.index_of(&before.position) == Some(index))
        {
            let has_move = steps.iter().any(|step| {
                step.again == before.again
                    && game.outcome(&step.position) != Some(0)
                    && game.index_of(&step.position) == Some(other_index)
            });
            if has_move {
                continue;
            }
            // The listed predecessor may be a different position that only shares its index with `position`. That
            // predecessor may really have a move to `other`. In that case, blame the shared index instead of
            // `Game::predecessors`.
            return Some(if game.key(&before.position) == game.key(position) {
                Fault::in_method(position, FaultKind::NoMoveFromPredecessor).beside(&other)
            } else {
                collision(game, &before.position)
            });
        }
    }
    None
}

/// Returns a fault saying that `position` shares its index with another position whose moves have different effects. If
/// `position` has no index, the fault blames its key instead.
fn collision<G: Game>(game: &G, position: &G::Position) -> FaultIn<G> {
    let shared = if game.index_of(position).is_some() { Shared::Index } else { Shared::Key };
    let other = representative(game, position);
    Fault { other, ..Fault::in_method(position, FaultKind::MovesDiffer { shared }) }
}
