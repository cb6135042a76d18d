//! Checks a tabulation by the rules alone, so that a wrong index or a wrong predecessor cannot give a wrong value.
//!
//! Each position's entry has to equal that of its best move: the same value, and in a game that repeats one move more to
//! the end. Only the true values fit those equations everywhere, since the lengths rule out a win that goes round in circles.
//!
//! "Everywhere" means in every position, and not only in one for each index. So a position is checked by itself if its key
//! differs from that of the one that `position_at` gives for its index. Only equal keys are taken on trust.

use std::cmp::Reverse;
use std::hash::Hash;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashSet;

use super::codes::Codes;
use super::entries::{ENDLESS, Entries, Entry};
use super::mate::{self, NOT_LISTED, Wins};
use super::memory::{FreeBytes, hash_table_bytes};
use super::values::Tabulation;
use super::workers::Workers;
use crate::budget::Meter;
use crate::game::{Endless, Game, non_empty, position_and_key_bytes};
use crate::halt::Halt;

/// A position whose entry does not fit the rules. `check` can find out why.
pub(crate) enum Misfit<P> {
    /// It is the position that `position_at` gives for this index.
    AtIndex(usize),
    /// It shares its entry with another position, or has none.
    Elsewhere(P),
}

/// The first misfit, if there is any.
pub(crate) type Verdict<G> = Result<Option<Misfit<<G as Game>::Position>>, Halt>;

impl<K: Eq + Hash> Tabulation<K> {
    /// Verifies the entry of every index, and of all that can follow those positions or the `starts`.
    #[inline]
    pub(crate) fn verify_every_index<G: Game<Key = K>>(
        &self,
        workers: &mut Workers<'_, '_, G>,
        starts: &mut dyn Iterator<Item = G::Position>,
        max_bytes: usize,
    ) -> Verdict<G> {
        let game = workers.game;
        let leads_elsewhere = AtomicBool::new(false);
        let misfit = match &self.entries {
            Entries::Mates { codes, win } if self.numbering.is_all_by_index() => {
                verify_codes(workers, codes, *win, &leads_elsewhere)?
            }
            _ => {
                leads_elsewhere.store(true, Relaxed);
                self.verify_entries(game, workers.meter)?
            }
        };
        if let Some(index) = misfit {
            return Ok(Some(Misfit::AtIndex(index)));
        }
        let indices = if leads_elsewhere.into_inner() { game.index_count() } else { 0 };
        let unfinished = (0..indices)
            .filter_map(|index| game.position_at(index))
            .filter(|position| game.outcome(position).is_none());
        let next_positions = unfinished.flat_map(|position| {
            game.moves(&position).into_iter().map(move |mv| game.play(&position, mv).position)
        });
        self.verify_beside_indices(
            game,
            &mut next_positions.chain(starts),
            max_bytes,
            workers.meter,
        )
    }

    /// Verifies all that can follow the `starts`, once the position of every index is verified.
    #[inline]
    pub(super) fn verify_beside_indices<G: Game<Key = K>>(
        &self,
        game: &G,
        starts: &mut dyn Iterator<Item = G::Position>,
        max_bytes: usize,
        meter: &mut Meter<'_>,
    ) -> Verdict<G> {
        self.verify_from(game, starts, &|position| has_own_index(game, position), max_bytes, meter)
    }

    /// The first index whose position has a wrong entry, or another index.
    #[inline]
    fn verify_entries<G: Game<Key = K>>(
        &self,
        game: &G,
        meter: &mut Meter<'_>,
    ) -> Result<Option<usize>, Halt> {
        let mut unlisted = Self::empty();
        for index in 0..game.index_count() {
            meter.visit(0)?;
            let Some(position) = game.position_at(index) else { continue };
            let is_right = match game.outcome(&position) {
                Some(0) => true,
                Some(_) => game.index_of(&position) == Some(index),
                None => {
                    game.index_of(&position) == Some(index)
                        && self.fits(game, &position, &mut unlisted, meter)?
                }
            };
            if !is_right {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Verifies the entries of all that can follow the `starts`, once for each key, as far as a position that `is_verified`.
    #[inline]
    pub(crate) fn verify_from<G: Game<Key = K>>(
        &self,
        game: &G,
        starts: &mut dyn Iterator<Item = G::Position>,
        is_verified: &dyn Fn(&G::Position) -> bool,
        max_bytes: usize,
        meter: &mut Meter<'_>,
    ) -> Verdict<G> {
        let mut unlisted = Self::empty();
        let mut met = FxHashSet::default();
        let mut heap_bytes = 0;
        let mut waiting = Vec::new();
        while let Some(position) = waiting.pop().or_else(|| starts.next()) {
            meter.visit(0)?;
            if game.outcome(&position).is_some() || is_verified(&position) {
                continue;
            }
            let key = game.key(&position);
            let owned = position_and_key_bytes(game, &position, &key);
            // A position with no entry is valued by key wherever it is needed, which takes no trust in the index.
            let is_unlisted =
                matches!(self.entries, Entries::Values(_)) && self.find(game, &position).is_none();
            if is_unlisted || !met.insert(key) {
                continue;
            }
            // Values that were worked out by key are stored by index, so the two have to agree as well.
            let agrees_by_index = self.is_by_index()
                || stand_in(game, &position)
                    .is_none_or(|other| self.find(game, &other) == self.find(game, &position));
            if !agrees_by_index || !self.fits(game, &position, &mut unlisted, meter)? {
                return Ok(Some(Misfit::Elsewhere(position)));
            }
            for &mv in &game.moves(&position) {
                waiting.push(game.play(&position, mv).position);
            }
            heap_bytes += owned;
            let bytes = self.bytes()
                + hash_table_bytes::<K>(met.capacity())
                + size_of_val(&waiting[..])
                + heap_bytes;
            FreeBytes(max_bytes).exchange(0, bytes)?;
        }
        Ok(None)
    }

    /// Does an unfinished position have the entry of its best move?
    #[inline]
    fn fits<G: Game<Key = K>>(
        &self,
        game: &G,
        position: &G::Position,
        unlisted: &mut Self,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Halt> {
        let Some(own) = self.find(game, position) else { return Ok(false) };
        let needs_game_to_end = game.endless_play(position) == Some(Endless::Loss);
        // Of two moves of equal value, a player who needs the game to end takes the shorter, and the other the longer.
        let rank = |Entry { value, length }: Entry| match self.entries {
            Entries::Mates { .. } if value > 0 => (value, Reverse(length), None),
            Entries::Mates { .. } if value < 0 => (value, Reverse(None), length),
            Entries::Costs { .. } if value.abs() < ENDLESS && needs_game_to_end => {
                (value, Reverse(length), None)
            }
            Entries::Costs { .. } if value.abs() < ENDLESS => (value, Reverse(None), length),
            _ => (value, Reverse(None), None),
        };
        let mut best = None;
        for &mv in &non_empty(game.moves(position))? {
            let step = game.play(position, mv);
            let next = match self.find_or_work_out(game, &step.position, unlisted, meter) {
                Err(Halt::Contradiction) => return Ok(false),
                next => next?,
            };
            best = best.max(Some(rank(next.before(&step))));
        }
        Ok(best == Some(rank(own)))
    }
}

/// The position that `position_at` gives for this position's index.
#[inline]
fn stand_in<G: Game>(game: &G, position: &G::Position) -> Option<G::Position> {
    game.position_at(game.index_of(position).filter(|&index| index < game.index_count())?)
}

/// Has the position the same key as its [`stand_in`]?
#[inline]
pub(super) fn has_own_index<G: Game>(game: &G, position: &G::Position) -> bool {
    stand_in(game, position).is_some_and(|other| game.key(&other) == game.key(position))
}

/// The first index that does not fit the rules, where endless play is a draw. This does what `verify_entries` does, but
/// quickly and on all the threads. It sets `leads_elsewhere` if some move leads to a position without [its own
/// index](has_own_index).
#[inline]
fn verify_codes<G: Game>(
    workers: &mut Workers<'_, '_, G>,
    codes: &Codes,
    win: i32,
    leads_elsewhere: &AtomicBool,
) -> Result<Option<usize>, Halt> {
    let wins = Wins::default();
    wins.of_outcome(win)?;
    let fits = |game: &G, index: usize| -> Result<bool, Halt> {
        let Some(position) = game.position_at(index) else { return Ok(true) };
        match game.outcome(&position) {
            Some(0) => return Ok(true),
            Some(_) => return Ok(game.index_of(&position) == Some(index)),
            None => {}
        }
        let mut best = NOT_LISTED;
        for &mv in &non_empty(game.moves(&position))? {
            let step = Wins::no_points(game.play(&position, mv))?;
            let next = match game.outcome(&step.position) {
                Some(outcome) => wins.of_outcome(outcome)?,
                None => {
                    if !has_own_index(game, &step.position) {
                        leads_elsewhere.store(true, Relaxed);
                    }
                    game.index_of(&step.position).map_or(NOT_LISTED, |next| codes.get(next).mate())
                }
            };
            if next == NOT_LISTED {
                return Ok(false);
            }
            best = best.max(mate::worth(step.again, next));
        }
        Ok(best == codes.get(index).mate() && game.index_of(&position) == Some(index))
    };
    let has_misfit = AtomicBool::new(false);
    let misfits = workers.run(workers.game.index_count(), &|game, indices, misfits| {
        // One misfit is enough. The rest are skipped, since there may be millions.
        if !has_misfit.load(Relaxed) {
            for index in indices {
                if !fits(game, index)? {
                    misfits.push(index as u32);
                    has_misfit.store(true, Relaxed);
                }
            }
        }
        Ok(())
    })?;
    Ok(misfits.into_iter().min().map(|index| index as usize))
}
