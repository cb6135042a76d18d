//! `Tabulation`, the public result of solving every reachable position, and its methods for looking up values and best
//! moves.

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
    /// The opponent can make the game go on for ever, which is an [infinite loss](crate::Endless::Loss) for the player
    /// to move.
    NegativeInfinity,
    /// The total that the player to move will gain from this position, minus the total that the opponent will gain.
    Finite(i64),
    /// The player to move can make the game go on for ever, which is an [infinite gain](crate::Endless::Win).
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

/// The values of all positions that are reachable from some starting positions. Created by
/// [`Solver::tabulate`](crate::Solver::tabulate).
///
/// `K` is the game's key type. Several methods take a `game`, which must be the game that the tabulation was made for.
pub struct Tabulation<K> {
    pub(super) numbering: Numbering<K>,
    pub(super) entries: Entries,
}

impl<P> Step<P> {
    /// Returns the value of this move for the player who makes it, given the finite value of the `next` position.
    ///
    /// This is the 64-bit version of [`worth`](Self::worth). If the sum overflows, it saturates. A saturated sum lies
    /// outside the range of finite values, so a caller can detect the overflow.
    #[inline]
    pub(crate) fn wide_worth(&self, next: i64) -> i64 {
        self.wide_points.saturating_add(if self.again { next } else { -next })
    }
}

impl<K: Eq + Hash> Tabulation<K> {
    pub(crate) fn empty() -> Self {
        Self { numbering: Numbering::by_key(), entries: Entries::Values(Vec::new()) }
    }

    /// Returns the value of `position`, or `None` if the position is unfinished and is not in this tabulation.
    pub fn value<G: Game<Key = K>>(&self, game: &G, position: &G::Position) -> Option<Value> {
        self.find(game, position).map(|found| match found.value {
            ENDLESS => Value::Infinity,
            value if value == -ENDLESS => Value::NegativeInfinity,
            value => Value::Finite(value),
        })
    }

    /// Returns the first best move, or `None` if the position is finished or is not in this tabulation.
    ///
    /// If positions can repeat, a player who only picks moves that keep the value might go round a cycle for ever, and
    /// never win. So in such a game, the number of moves to the end also counts. A player who needs the game to end
    /// picks the move that ends it soonest. That player's opponent picks the move that ends it latest.
    pub fn best_move<G: Game<Key = K>>(&self, game: &G, position: &G::Position) -> Option<G::Move> {
        let own = self.find(game, position).filter(|_| game.outcome(position).is_none())?;
        let budget = Budget::unlimited();
        let mut meter = Meter::new(&budget, 0, None);
        let mut unlisted = Self::empty();
        for mv in game.moves(position) {
            let step = game.play(position, mv);
            let next = self.find_or_solve(game, &step.position, &mut unlisted, &mut meter).ok()?;
            let worth = next.before(&step);
            if worth.value == own.value
                && own.length.is_none_or(|length| worth.length == Some(length))
            {
                return Some(mv);
            }
        }
        None
    }

    /// Returns the number of moves, by both players, until the game ends, if the winner wins as fast as possible and
    /// the loser resists as long as possible.
    ///
    /// Returns `None` if best play need not end. The number of moves is stored only for a game in which positions can
    /// repeat. In other games, this method returns `None` for every unfinished position.
    pub fn ends_in<G: Game<Key = K>>(&self, game: &G, position: &G::Position) -> Option<u32> {
        self.find(game, position)?.length
    }

    pub(super) fn find<G: Game<Key = K>>(&self, game: &G, position: &G::Position) -> Option<Entry> {
        match game.outcome(position) {
            Some(outcome) => Some(Entry { value: outcome.into(), length: Some(0) }),
            None => self.entries.get(self.numbering.find(game, position)?),
        }
    }

    /// Returns the value of an unfinished position as a `Score`, or `None` if the position is not in this tabulation.
    /// Fails if the 64-bit value is outside the range of scores that a search can use.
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

    /// Returns the entry (the value and the number of moves to the end) of a position that a move leads to. If this
    /// tabulation lacks the position, solves it and caches the result in a second tabulation, `unlisted`.
    ///
    /// A position can be missing if the game cannot repeat. In such a game, positions A and B may share a key and a
    /// value, yet have different moves. If the tabulation reached A first, it never followed B's moves. So those moves
    /// may lead to positions that have no entry.
    pub(super) fn find_or_solve<G: Game<Key = K>>(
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

    /// Returns whether values are stored by the game's [index](Game::index_of), instead of by key.
    pub fn is_by_index(&self) -> bool {
        matches!(self.numbering, Numbering::ByIndex(_))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.numbering.bytes() + self.entries.bytes()
    }
}

impl Entry {
    /// Backs this entry up by one move. `self` is the entry of the position that `step` leads to. In the result, the
    /// value is for the player who makes the move, and the number of moves to the end is one greater.
    #[inline]
    pub(super) fn before<P>(self, step: &Step<P>) -> Self {
        // Adding points to an infinite value leaves it infinite.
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
