//! The statistics of one move in the Monte Carlo tree, and the formula that chooses which move to try next.
//!
//! A *game* here is one simulated game. A move's *RAVE games* (rapid action value estimation) are those in which the
//! same player made the move at this point or at any later point.

use std::ops::Range;

use crate::game::{Bounds, Score};

/// The cap on the total weight of a move's RAVE games, as an equivalent number of games that began with the move.
const RAVE_GAMES: f32 = 10_000.0;
/// The UCB exploration constant, which scales the bonus for moves that have seldom been tried.
const EXPLORATION: f32 = 0.01;
/// The priority bonus of the first move in `Game::candidates`. The nth candidate gets 1/n of this. The bonus shrinks as
/// the move is tried.
const FIRST_BONUS: f32 = 0.1;
/// The placeholder number for a move that does not fit in the `MoveIndex`.
pub(super) const NO_NUMBER: usize = 256;

/// A number of games and the sum of their rewards. Each reward is between -1 and 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub games: f32,
    pub sum: f32,
}

impl Tally {
    /// Adds one game if `counts` is 1, or nothing if it is 0. Multiplying is faster than an unpredictable branch.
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
    /// The indices in the tree's edge list of the next position's moves. The range is empty until that position is
    /// expanded.
    pub next: Range<u32>,
}

impl<M> Edge<M> {
    /// Creates an edge with no games. `rank` is the move's index in `Game::candidates`, or `None` if the game does not
    /// order its moves.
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

    /// Returns whether the move could still be best, given the position's proven `lower_bound`. That is so if the move
    /// might exceed the bound, or is itself proven to reach it.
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
    /// `so_far` is the position's mean reward. It counts as one extra game, so that an untried move has a sensible
    /// prior.
    #[inline]
    pub fn priority(&self, so_far: f32, exploration_term: f32) -> f32 {
        let Self { own, rave, .. } = self;
        // Scale the weights so that any number of RAVE games counts for less than `RAVE_GAMES` of the move's own games.
        let weight = 1.0 + rave.games * (1.0 / RAVE_GAMES);
        let reward =
            ((so_far + own.sum) * weight + rave.sum) / ((1.0 + own.games) * weight + rave.games);
        reward + (self.bonus + exploration_term) * self.inverse_sqrt_visits
    }
}

/// Returns UCB's exploration term for a position that has had `games` games. Each move divides the term by the square
/// root of its own number of games.
#[inline]
pub(super) fn exploration_term(games: f32) -> f32 {
    EXPLORATION * ((games as u32 | 1).ilog2() as f32).sqrt()
}
