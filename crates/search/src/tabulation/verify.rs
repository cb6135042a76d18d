//! Verifies a tabulation (the stored values of many positions) against the rules. This ensures that a mistake in the
//! game's `index_of`, `position_at` or `predecessors` cannot cause a wrong value.
//!
//! Each position's stored *entry* has a value. If the game can repeat, the entry also has a *length*, which is the
//! number of moves until best play ends the game. The entry must satisfy these equations:
//!
//! - The position's value equals the value of its best move.
//! - The position's length, if it has one, is one more than the length of the position after its best move.
//!
//! Only the true values satisfy the equations in every position. Without the second equation, the positions on a cycle
//! could all be marked as won, each justified only by the next one.
//!
//! Several positions may share an index, and the equations must hold for all of them. The *representative* of an index
//! is `position_at(index)`. Verifying the representative also covers the positions that have the same key. Any other
//! position with that index is verified separately. So the only assumption is that positions with equal keys are
//! equivalent.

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

/// A position whose stored entry is inconsistent with the rules. `check::explain_misfit` finds the cause.
pub(crate) enum Misfit<P> {
    /// The position that `position_at` returns for this index.
    AtIndex(usize),
    /// A position that shares its entry with a different position, or that has no entry.
    Elsewhere(P),
}

/// The result of a verification: the first [`Misfit`] that was found, or `None` if all entries are correct.
pub(crate) type Verdict<G> = Result<Option<Misfit<<G as Game>::Position>>, Halt>;

impl<K: Eq + Hash> Tabulation<K> {
    /// Verifies the position that `position_at` returns for each index. Also verifies every position that is reachable
    /// from those positions or from `starts`.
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
        self.verify_non_representatives(
            game,
            &mut next_positions.chain(starts),
            max_bytes,
            workers.meter,
        )
    }

    /// Verifies the positions that are reachable from `starts`. Skips a position, and its moves, if it has the same key
    /// as its [`representative`]. The caller must have verified every representative already.
    #[inline]
    pub(crate) fn verify_non_representatives<G: Game<Key = K>>(
        &self,
        game: &G,
        starts: &mut dyn Iterator<Item = G::Position>,
        max_bytes: usize,
        meter: &mut Meter<'_>,
    ) -> Verdict<G> {
        self.verify_from(
            game,
            starts,
            &|position| matches_representative(game, position),
            max_bytes,
            meter,
        )
    }

    /// Returns the first index that fails verification. To pass, `position_at(index)` must have a correct entry, and
    /// `index_of` must map that position back to `index`.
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

    /// Verifies the entries of the positions that are reachable from `starts`, once for each key.
    ///
    /// If `is_verified` returns true for a position, skips that position and does not follow its moves.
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
            // If the game cannot repeat, a position may have no entry. Such a position needs no check, because
            // `find_or_solve` solves it on demand, using only keys and never the game's indices.
            let is_unlisted =
                matches!(self.entries, Entries::Values(_)) && self.find(game, &position).is_none();
            if is_unlisted || !met.insert(key) {
                continue;
            }
            // If entries are stored by key, this position and its representative may have separate entries. The
            // tabulation may later be written to a file with only one entry per index, so check that the two are equal.
            let agrees_by_index = self.is_by_index()
                || representative(game, &position)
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

    /// Returns whether the stored entry of an unfinished position agrees with its best move, both in value and in
    /// length (the number of moves to the end).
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
        // Rank moves by value. Among moves of equal value, a player who needs the game to end prefers the move that
        // ends it soonest. That player's opponent prefers the move that ends it latest.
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
            let next = match self.find_or_solve(game, &step.position, unlisted, meter) {
                Err(Halt::Contradiction) => return Ok(false),
                next => next?,
            };
            best = best.max(Some(rank(next.before(&step))));
        }
        Ok(best == Some(rank(own)))
    }
}

/// Returns `position_at(index_of(position))`, or `None` if `position` has no valid index.
#[inline]
pub(crate) fn representative<G: Game>(game: &G, position: &G::Position) -> Option<G::Position> {
    game.position_at(game.index_of(position).filter(|&index| index < game.index_count())?)
}

/// Returns whether the [`representative`] of the unfinished `position` is unfinished too, and has the same key.
#[inline]
pub(crate) fn matches_representative<G: Game>(game: &G, position: &G::Position) -> bool {
    representative(game, position).is_some_and(|other| {
        game.outcome(&other).is_none() && game.key(&other) == game.key(position)
    })
}

/// Returns an index whose entry is inconsistent with the rules, if there is one. This is a faster, parallel version of
/// `verify_entries` for a game in which endless play is a draw.
///
/// A move may lead to an unfinished position that does not share a key with its [`representative`]. This function does
/// not verify such a position. It sets `leads_elsewhere`, which tells the caller to do so.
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
                    if !matches_representative(game, &step.position) {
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
        // Skip this chunk of indices if a wrong entry has already been found. One is enough to report, and there may be
        // millions.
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
