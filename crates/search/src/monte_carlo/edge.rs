//! A move in the tree, and how promising it looks.

use std::ops::Range;

use crate::game::{Bounds, Score};

/// The most that a move's RAVE games can weigh, as a number of games that began with the move itself.
const RAVE_GAMES: f32 = 10_000.0;
/// How much a move gains for having been tried seldom.
const EXPLORATION: f32 = 0.01;
/// The bonus of the first of the game's `candidates`. The nth gets 1/n of it, and it fades as games are played.
const FIRST_BONUS: f32 = 0.1;
/// The number of any move for which the `MoveIndex` has no room.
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

/// A move in the tree. All its scores and rewards are for the player who makes the move.
pub(super) struct Edge<M> {
    pub mv: M,
    /// The move's number in the `MoveIndex`.
    pub number: u16,
    /// The games in which the move was made in this position.
    pub own: Tally,
    /// The games in which the same player made this move later: RAVE's "all moves as first".
    pub rave: Tally,
    bonus: f32,
    /// `1 / sqrt(1 + own.games)`.
    inverse_sqrt_visits: f32,
    /// Proven bounds on the move's value.
    pub worth: Bounds,
    /// The edges of the next position, once it has any.
    pub next: Range<u32>,
}

impl<M> Edge<M> {
    /// `rank` is the move's index among the candidates, if the game chose their order.
    pub fn new(mv: M, number: Option<u8>, rank: Option<usize>) -> Self {
        let bonus = rank.map_or(0.0, |rank| FIRST_BONUS / (rank + 1) as f32);
        Self {
            mv,
            number: number.map_or(NO_NUMBER as u16, u16::from),
            inverse_sqrt_visits: 1.0,
            own: Tally::default(),
            rave: Tally::default(),
            bonus,
            worth: Bounds::ANY,
            next: 0..0,
        }
    }

    /// Could the move be better than the position's proven `lower_bound`, or is it the move that proves that bound?
    #[inline]
    pub fn is_open(&self, lower_bound: Score) -> bool {
        self.worth.upper > lower_bound || self.worth.lower == lower_bound
    }

    /// Keeps the move from being tried again.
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
        let Self { own, rave, .. } = self;
        // However many RAVE games there are, they count for less than `RAVE_GAMES` of the move's own.
        let weight = 1.0 + rave.games * (1.0 / RAVE_GAMES);
        let reward =
            ((so_far + own.sum) * weight + rave.sum) / ((1.0 + own.games) * weight + rave.games);
        reward + (self.bonus + exploration_term) * self.inverse_sqrt_visits
    }
}

/// UCB's exploration term for a position with this number of `games`. Each move divides it by the square root of
/// its own number of games.
#[inline]
pub(super) fn exploration_term(games: f32) -> f32 {
    EXPLORATION * ((games as u32 | 1).ilog2() as f32).sqrt()
}
