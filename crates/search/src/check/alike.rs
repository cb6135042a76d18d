//! The check of a game that repeats. Minimax cannot value it, but equal keys promise more there, which is quick to test.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::fault::{CheckError, Checked, Fault, Promise};
use crate::budget::Meter;
use crate::error::Error;
use crate::game::Game;
use crate::table::{hash_of, heap_bytes};

/// Tests that positions with the same index or key are alike, nearest first. Returns how many it tested.
pub(super) fn check_alike<G: Game<Position: Eq + Hash>>(
    game: &G,
    start: &G::Position,
    meter: &mut Meter<'_>,
    mut free_bytes: usize,
) -> Checked<G, u64> {
    let filed = |position: &G::Position| game.index_of(position).ok_or_else(|| game.key(position));
    let (mut waiting, mut met) =
        (VecDeque::from([start.clone()]), FxHashSet::from_iter([start.clone()]));
    let mut first = FxHashMap::default();
    while let Some(position) = waiting.pop_front() {
        let fault = |promise| {
            CheckError::Fault(Box::new(Fault {
                position: position.clone(),
                line: Vec::new(),
                promise,
            }))
        };
        // A hash of what each move scores and where it leads.
        let mut effects = Vec::new();
        for mv in game.moves(&position) {
            meter.visit(0).or(Err(CheckError::Unfinished))?;
            let step = game.play(&position, mv);
            let next = game.outcome(&step.position).ok_or_else(|| filed(&step.position));
            effects.push(hash_of(&(step.wide_points, step.again, &next)));
            if next.is_err() && met.insert(step.position.clone()) {
                let bytes = 3 * (3 * size_of::<G::Position>() + heap_bytes(&step.position));
                free_bytes = free_bytes.checked_sub(bytes).ok_or(CheckError::Unfinished)?;
                waiting.push_back(step.position);
            }
        }
        effects.sort_unstable();
        effects.dedup();
        let (place, summary) =
            (filed(&position), hash_of(&(&effects, game.endless_play(&position))));
        let method = match place {
            _ if effects.is_empty() => return Err(fault(Promise::Rules(Error::NoMoves))),
            Ok(index) if index >= game.index_count() => {
                return Err(fault(Promise::Rules(Error::BadIndex)));
            }
            Ok(_) => "index_of",
            Err(_) => "key",
        };
        match first.entry(place) {
            Entry::Vacant(entry) => drop(entry.insert((position, summary))),
            Entry::Occupied(entry) if entry.get().1 == summary => {}
            Entry::Occupied(entry) => {
                return Err(fault(Promise::Alike { method, other: entry.remove().0 }));
            }
        }
    }
    Ok(met.len() as u64)
}
