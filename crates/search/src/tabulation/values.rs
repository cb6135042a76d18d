//! What the pass over every position finds.

use std::fmt;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::memory::map_bytes;
use crate::game::{Game, Step};

// The values of a pass are plain numbers, and these few have a meaning of their own.
pub(super) const UNSEEN: i64 = i64::MIN;
pub(super) const ON_THE_PATH: i64 = i64::MIN + 1;
/// What endless play is worth to the player who wants it. Every finite value is nearer to zero.
pub(super) const ENDLESS: i64 = i64::MAX - 1;

/// For a position from which best play need not end.
pub(super) const NO_LENGTH: u32 = u32::MAX;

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
    /// By a position's number.
    pub(super) values: Vec<i64>,
    /// Only in a game that repeats: the moves from each position to the end, with best play.
    pub(super) lengths: Vec<u32>,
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
struct Found {
    pub value: i64,
    pub length: u32,
}

impl<K: Eq + Hash> Tabulation<K> {
    pub(crate) fn new() -> Self {
        Self {
            numbers: FxHashMap::default(),
            key_bytes: 0,
            values: Vec::new(),
            lengths: Vec::new(),
        }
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
                && (own.length == NO_LENGTH || next.length.checked_add(1) == Some(own.length))
        })
    }

    /// In a game that repeats: the moves of both players to the end, when the winner hurries and the loser holds out.
    /// `None` if best play need not end.
    pub fn ends_in<G: Game<Key = K>>(&self, game: &G, position: &G::Position) -> Option<u32> {
        self.find(game, position).map(|found| found.length).filter(|&length| length != NO_LENGTH)
    }

    fn find<G: Game<Key = K>>(&self, game: &G, position: &G::Position) -> Option<Found> {
        if let Some(outcome) = game.outcome(position) {
            return Some(Found { value: outcome.into(), length: 0 });
        }
        match game.index_of(position) {
            Some(index) => self.at(Some(index).filter(|&index| index < game.index_count())?),
            None => self.at(*self.numbers.get(&game.key(position))? as usize),
        }
    }

    fn at(&self, number: usize) -> Option<Found> {
        let value = *self.values.get(number).filter(|&&value| value != UNSEEN)?;
        Some(Found { value, length: self.lengths.get(number).copied().unwrap_or(NO_LENGTH) })
    }

    pub(crate) fn bytes(&self) -> usize {
        map_bytes::<K>(self.numbers.capacity())
            + self.key_bytes
            + 8 * self.values.capacity()
            + 4 * self.lengths.capacity()
    }
}

impl<K> fmt::Debug for Tabulation<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let positions = self.values.iter().filter(|&&value| value != UNSEEN).count();
        f.debug_struct("Tabulation").field("positions", &positions).finish_non_exhaustive()
    }
}
