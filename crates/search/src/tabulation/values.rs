//! What the pass over every position finds.

use std::fmt;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::mate::{self, NOT_LISTED};
use super::memory::{FreeBytes, map_bytes};
use crate::game::{Game, Score, Step};
use crate::halt::Halt;
use crate::heap::heap_bytes;

// The values of a pass are plain numbers, and these few have a meaning of their own.
pub(super) const UNSEEN: i64 = i64::MIN;
pub(super) const ON_THE_PATH: i64 = i64::MIN + 1;
/// What endless play is worth to the player who wants it. Every finite value is nearer to zero.
pub(super) const ENDLESS: i64 = i64::MAX - 1;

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
    /// The numbers of the positions that have no index. They follow on from the indices.
    pub(super) numbers: FxHashMap<K, u32>,
    /// What those keys own on the heap.
    pub(super) key_bytes: usize,
    /// False if the game's index is too large for the memory, so that every position is filed under its key.
    pub(super) uses_index: bool,
    /// By a position's number. There are none if endless play is a draw, since `mates` and `win` then give them.
    pub(super) values: Vec<i64>,
    /// Only in a game that repeats: the moves from each position to the end with best play, as a mate score.
    pub(super) mates: Vec<Score>,
    pub(super) win: Score,
}

impl<P> Step<P> {
    /// As [`worth`](Self::worth), for a finite value. A sum that overflows is beyond every finite value.
    #[inline]
    pub(crate) fn wide_worth(&self, next: i64) -> i64 {
        self.wide_points.saturating_add(if self.again { next } else { -next })
    }
}

/// A position's value, and its length if that is known.
#[derive(Clone, Copy)]
pub(super) struct ValueAndLength {
    pub value: i64,
    pub length: Option<u32>,
}

impl<K: Eq + Hash> Tabulation<K> {
    pub(crate) fn empty() -> Self {
        let (numbers, key_bytes, values, mates, win) = Default::default();
        Self { numbers, key_bytes, uses_index: true, values, mates, win }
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
        game.moves(position).into_iter().find(|&mv| {
            let step = game.play(position, mv);
            let Some(next) = self.find(game, &step.position) else { return false };
            let step =
                if next.value.unsigned_abs() == ENDLESS as u64 { step.scoring(0) } else { step };
            step.wide_worth(next.value) == own.value
                && own.length.is_none_or(|length| next.length.map(|rest| rest + 1) == Some(length))
        })
    }

    /// In a game that repeats: the moves of both players to the end, when the winner hurries and the loser holds out.
    /// `None` if best play need not end.
    pub fn ends_in<G: Game<Key = K>>(&self, game: &G, position: &G::Position) -> Option<u32> {
        self.find(game, position)?.length
    }

    fn find<G: Game<Key = K>>(&self, game: &G, position: &G::Position) -> Option<ValueAndLength> {
        match game.outcome(position) {
            Some(outcome) => Some(ValueAndLength { value: outcome.into(), length: Some(0) }),
            None => self.at(self.number_of(game, position)?),
        }
    }

    /// The number of an unfinished position, if it has one.
    pub(super) fn number_of<G: Game<Key = K>>(
        &self,
        game: &G,
        position: &G::Position,
    ) -> Option<usize> {
        match game.index_of(position).filter(|_| self.uses_index) {
            Some(index) => Some(index).filter(|&index| index < game.index_count()),
            None => self.numbers.get(&game.key(position)).map(|&number| number as usize),
        }
    }

    /// The same, but a position that has neither an index nor a number gets the number `next`.
    #[inline(always)]
    pub(super) fn number<G: Game<Key = K>>(
        &mut self,
        game: &G,
        position: &G::Position,
        next: usize,
        free: &mut FreeBytes,
    ) -> Result<u32, Halt> {
        if let Some(index) = game.index_of(position).filter(|_| self.uses_index) {
            return if index < game.index_count() { Ok(index as u32) } else { Err(Halt::BadIndex) };
        }
        let key = game.key(position);
        if let Some(&number) = self.numbers.get(&key) {
            return Ok(number);
        }
        self.insert(key, next as u32, free)
    }

    fn insert(&mut self, key: K, number: u32, free: &mut FreeBytes) -> Result<u32, Halt> {
        let key_bytes = heap_bytes(&key);
        free.exchange(0, key_bytes)?;
        self.key_bytes += key_bytes;
        free.reserve(&mut self.numbers)?;
        self.numbers.insert(key, number);
        Ok(number)
    }

    #[inline]
    pub(super) fn at(&self, number: usize) -> Option<ValueAndLength> {
        let mate = self.mates.get(number).copied();
        let value = self
            .values
            .get(number)
            .copied()
            .or(mate.map(|mate| (mate.signum() * self.win).into()))?;
        (value != UNSEEN && mate != Some(NOT_LISTED))
            .then(|| ValueAndLength { value, length: mate.and_then(mate::length) })
    }

    pub(crate) fn bytes(&self) -> usize {
        map_bytes::<K>(self.numbers.capacity())
            + self.key_bytes
            + 8 * self.values.capacity()
            + 4 * self.mates.capacity()
    }
}

impl<K> fmt::Debug for Tabulation<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tabulation").finish_non_exhaustive()
    }
}
