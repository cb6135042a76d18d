//! The statistics of one move in the Monte Carlo tree, and the formula that chooses which move to try next.
//!
//! A *game* here is one simulated game. Suppose that a game passes through position `p` in the tree, and `m` is one of
//! the moves of `p`. The game can count for `m` in two ways:
//!
//! - It is an *own game* of `m` if the player to move played `m` in `p`.
//! - It is a *RAVE game* (rapid action value estimation) of `m` if that player played `m` in `p` or at any later time.

use std::ops::Range;

use crate::game::{Bounds, Score};

/// Limits the influence of RAVE. However many RAVE games a move has, together they count for less than this number of
/// the move's own games.
const RAVE_GAMES: f32 = 10_000.0;
/// The exploration constant of the UCB (upper confidence bound) formula. It scales the bonus for moves that have seldom
/// been tried.
const EXPLORATION: f32 = 0.01;
/// Favours the moves that come early in `Game::candidates`. The nth candidate gets a priority bonus of
/// `FIRST_BONUS / n`. The bonus shrinks each time the move is tried.
const FIRST_BONUS: f32 = 0.1;
/// The placeholder for a move that has no number because the `MoveIndex` is full. All other numbers are below 256.
pub(super) const NO_NUMBER: usize = 256;

/// A number of games and the sum of their rewards. Each reward is between -1 and 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub games: f32,
    pub sum: f32,
}

impl Tally {
    /// Adds one game if `counts` is 1, or nothing if it is 0. `counts` is a number rather than a `bool` because
    /// multiplication is faster than an unpredictable branch.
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
    /// The games in which this move was played in this position.
    pub own: Tally,
    /// The games in which the same player made this move here or later: RAVE's "all moves as first" statistic.
    pub rave: Tally,
    bonus: f32,
    /// `1 / sqrt(1 + own.games)`.
    inverse_sqrt_visits: f32,
    /// Proven bounds on the move's value.
    pub worth: Bounds,
    /// The moves of the next position, as a range of indices into the tree's `edges`. The range is empty until that
    /// position is added to the tree.
    pub next: Range<u32>,
}

impl<M> Edge<M> {
    /// Creates an edge for an untried move. `rank` is the move's index in `Game::candidates`, or `None` if the
    /// candidates are unranked.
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

    /// Returns whether the move could still be best. `lower_bound` is the proven lower bound on the position's value.
    /// A move could be best in two cases: it might beat `lower_bound`, or it is proven to achieve `lower_bound`.
    #[inline]
    pub fn is_open(&self, lower_bound: Score) -> bool {
        self.worth.upper > lower_bound || self.worth.lower == lower_bound
    }

    /// Prevents the move from being tried again.
    pub fn close(&mut self) {
        self.bonus = f32::NEG_INFINITY;
    }

    #[inline]
    pub fn add(&mut self, reward: f32) {
        self.own.add(1.0, reward);
        self.inverse_sqrt_visits = (1.0 + self.own.games).sqrt().recip();
    }

    /// Returns the move's priority. The move with the highest priority is tried next.
    ///
    /// `so_far` is the mean reward of all games through the position. It counts as one extra game of this move, so that
    /// an untried move starts with an average reward.
    #[inline]
    pub fn priority(&self, so_far: f32, exploration_term: f32) -> f32 {
        let Self { own, rave, .. } = self;
        // One own game counts as much as `weight` RAVE games. So all the RAVE games together count as
        // `rave.games / weight` own games, which is always less than `RAVE_GAMES`.
        let weight = 1.0 + rave.games * (1.0 / RAVE_GAMES);
        let reward =
            ((so_far + own.sum) * weight + rave.sum) / ((1.0 + own.games) * weight + rave.games);
        reward + (self.bonus + exploration_term) * self.inverse_sqrt_visits
    }
}

/// Returns the exploration term of the UCB formula. `games` is the number of games that have passed through the
/// position. For each move, `Edge::priority` divides the term by `sqrt(1 + own.games)`.
#[inline]
pub(super) fn exploration_term(games: f32) -> f32 {
    EXPLORATION * ((games as u32 | 1).ilog2() as f32).sqrt()
}
