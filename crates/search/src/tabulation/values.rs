//! What the pass over every position finds.

use std::fmt;
use std::hash::Hash;

use super::entries::{ENDLESS, Entries, Entry};
use super::numbering::Numbering;
use crate::budget::{Budget, DEFAULT_MEMORY, Meter};
use crate::game::{Game, Score, Step, in_range};
use crate::halt::Halt;

/// A position's value for the player to move, in 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// The other player can keep the game going for ever, and [gains by that](crate::Endless::Loss).
    NegativeInfinity,
    /// What the player gains from here on, less what the other gains.
    Finite(i64),
    /// The player can keep the game going for ever, and [gains by that](crate::Endless::Win).
    Infinity,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NegativeInfinity => f.pad("-∞"),
            Self::Finite(value) => fmt::Display::fmt(value, f),
            Self::Infinity => f.pad("∞"),
        }
    }
}

/// The value of every position that can follow some starts. [`Solver::tabulate`](crate::Solver::tabulate) makes it.
///
/// `K` is the game's key. Ask it only with the game that it was made for.
pub struct Tabulation<K> {
    pub(super) numbering: Numbering<K>,
    pub(super) entries: Entries,
}

impl<P> Step<P> {
    /// As [`worth`](Self::worth), for a finite value. A sum that overflows is beyond every finite value.
    #[inline]
    pub(crate) fn wide_worth(&self, next: i64) -> i64 {
        self.wide_points.saturating_add(if self.again { next } else { -next })
    }
}

impl<K: Eq + Hash> Tabulation<K> {
    pub(crate) fn empty() -> Self {
        Self { numbering: Numbering::by_key(), entries: Entries::Values(Vec::new()) }
    }

    /// The value of `position`, if the game is over there or play can reach it.
    pub fn value<G: Game<Key = K>>(&self, game: &G, position: &G::Position) -> Option<Value> {
        self.find(game, position).map(|found| match found.value {
            ENDLESS => Value::Infinity,
            value if value == -ENDLESS => Value::NegativeInfinity,
            value => Value::Finite(value),
        })
    }

    /// The first best move. A finished game has none.
    ///
    /// In a game that repeats, a move can keep the value and yet go round in circles. So there it is the first that
    /// ends the game soonest for the player who needs it to end, and latest for the other.
    pub fn best_move<G: Game<Key = K>>(&self, game: &G, position: &G::Position) -> Option<G::Move> {
        let own = self.find(game, position).filter(|_| game.outcome(position).is_none())?;
        let budget = Budget::unlimited();
        let mut meter = Meter::new(&budget, 0, None);
        let mut unlisted = Self::empty();
        for mv in game.moves(position) {
            let step = game.play(position, mv);
            let next =
                self.find_or_work_out(game, &step.position, &mut unlisted, &mut meter).ok()?;
            let worth = next.before(&step);
            if worth.value == own.value
                && own.length.is_none_or(|length| worth.length == Some(length))
            {
                return Some(mv);
            }
        }
        None
    }

    /// In a game that repeats: the moves of both players to the end, when the winner hurries and the loser holds out.
    /// `None` if best play need not end.
    pub fn ends_in<G: Game<Key = K>>(&self, game: &G, position: &G::Position) -> Option<u32> {
        self.find(game, position)?.length
    }

    pub(super) fn find<G: Game<Key = K>>(&self, game: &G, position: &G::Position) -> Option<Entry> {
        match game.outcome(position) {
            Some(outcome) => Some(Entry { value: outcome.into(), length: Some(0) }),
            None => self.entries.get(self.numbering.find(game, position)?),
        }
    }

    /// The value of a position that is not over, as a search needs it.
    #[inline(never)]
    pub(crate) fn score_of_unfinished<G: Game<Key = K>>(
        &self,
        game: &G,
        position: &G::Position,
    ) -> Result<Option<Score>, Halt> {
        let entry = self.numbering.find(game, position).and_then(|number| self.entries.get(number));
        let Some(Entry { value, .. }) = entry else { return Ok(None) };
        in_range(value.try_into().or(Err(Halt::ScoreOutOfRange))?).map(Some)
    }

    /// The entry of a position that a move leads to. If it has none here, it is valued and kept in `unlisted`.
    ///
    /// That happens in a game that cannot repeat, where equal keys promise only equal values. Of the positions with one key,
    /// just the first had its moves followed, and another may have moves that lead elsewhere.
    pub(super) fn find_or_work_out<G: Game<Key = K>>(
        &self,
        game: &G,
        position: &G::Position,
        unlisted: &mut Self,
        meter: &mut Meter<'_>,
    ) -> Result<Entry, Halt> {
        if let Some(entry) = self.find(game, position) {
            return Ok(entry);
        }
        if let Entries::Values(_) = self.entries {
            unlisted.extend(game, &mut [position.clone()].into_iter(), DEFAULT_MEMORY, meter)?;
        }
        unlisted.find(game, position).ok_or(Halt::Contradiction)
    }

    /// Are the values filed under the game's index, and not under its key?
    pub fn is_by_index(&self) -> bool {
        matches!(self.numbering, Numbering::ByIndex(_))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.numbering.bytes() + self.entries.bytes()
    }
}

impl Entry {
    /// What a `step` to a position with this entry is worth to the player who makes it.
    #[inline]
    pub(super) fn before<P>(self, step: &Step<P>) -> Self {
        // Points do not change what endless play is worth.
        let value = match self.value.abs() {
            ENDLESS if step.again => self.value,
            ENDLESS => -self.value,
            _ => step.wide_worth(self.value),
        };
        Self { value, length: self.length.map(|rest| rest + 1) }
    }
}

impl<K> fmt::Debug for Tabulation<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tabulation").finish_non_exhaustive()
    }
}
