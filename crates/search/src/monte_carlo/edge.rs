//! A move in the tree, and how promising it looks.

use std::ops::Range;

use crate::game::{Bounds, Score};

/// How many games of a move's own count as much as all the games in which it came later.
const RAVE_GAMES: f32 = 10_000.0;
/// How much a move gains for having been tried seldom.
const EXPLORATION: f32 = 0.01;
/// What the first of the game's `candidates` gains. The nth gains an nth of it, and it fades with results.
const FIRST_BONUS: f32 = 0.1;
/// For a move that the index has no room for.
pub(super) const NO_NUMBER: usize = 256;

/// The rewards of some games, which run from -1 to 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub games: f32,
    pub sum: f32,
}

impl Tally {
    /// Adds one game, or none if `counts` is 0. That is quicker than a branch which cannot be predicted.
    #[inline]
    pub fn add(&mut self, counts: f32, reward: f32) {
        self.games += counts;
        self.sum += counts * reward;
    }

    #[inline]
    pub fn mean(self) -> f32 {
        self.sum / self.games.max(1.0)
    }
}

/// All its scores and rewards are for the player who makes the move.
pub(super) struct Edge<M> {
    pub mv: M,
    /// Its number among all moves.
    pub number: u16,
    pub own: Tally,
    /// The games in which the same player made this move later: RAVE's "all moves as first".
    pub later: Tally,
    bonus: f32,
    /// One over the root of its games.
    inverse_sqrt_visits: f32,
    /// What it is proven to be worth.
    pub worth: Bounds,
    /// The edges of the next position, once it has any.
    pub next: Range<u32>,
}

impl<M> Edge<M> {
    /// `rank` is its place among the candidates, if the game chose their order.
    pub fn new(mv: M, number: Option<u8>, rank: Option<usize>) -> Self {
        let bonus = rank.map_or(0.0, |rank| FIRST_BONUS / (rank + 1) as f32);
        Self {
            mv,
            number: number.map_or(NO_NUMBER as u16, u16::from),
            inverse_sqrt_visits: 1.0,
            own: Tally::default(),
            later: Tally::default(),
            bonus,
            worth: Bounds::ANY,
            next: 0..0,
        }
    }

    /// Could it be better than what is `sure`, or is it the move that makes that sure?
    #[inline]
    pub fn is_open(&self, sure: Score) -> bool {
        self.worth.upper > sure || self.worth.lower == sure
    }

    pub fn close(&mut self) {
        self.bonus = f32::NEG_INFINITY;
    }

    #[inline]
    pub fn add(&mut self, reward: f32) {
        self.own.add(1.0, reward);
        self.inverse_sqrt_visits = (1.0 + self.own.games).sqrt().recip();
    }

    /// The move with the highest priority is tried next. `so_far` is the mean reward of the position, which stands in where a move has no games.
    #[inline]
    pub fn priority(&self, so_far: f32, exploration_term: f32) -> f32 {
        let Self { own, later, .. } = self;
        // However many later games there are, they count for less than `RAVE_GAMES` of its own.
        let weight = 1.0 + later.games * (1.0 / RAVE_GAMES);
        let reward =
            ((so_far + own.sum) * weight + later.sum) / ((1.0 + own.games) * weight + later.games);
        reward + (self.bonus + exploration_term) * self.inverse_sqrt_visits
    }
}

/// UCB's exploration term for a position with so many games. Each move's share shrinks with the root of its own games.
#[inline]
pub(super) fn exploration_term(games: f32) -> f32 {
    EXPLORATION * ((games as u32 | 1).ilog2() as f32).sqrt()
}
