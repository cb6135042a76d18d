//! How long play can go on, and what it is worth if it never ends.

use super::rules::Game;

/// What [`Game::play_length`](crate::Game::play_length) says of a game.
///
/// For all but `Short`, the default algorithm does not prune. It values every position that can follow, as
/// [`tabulate`](crate::Solver::tabulate) does, so they have to fit in the memory cap. Positions with equal keys then
/// have to be alike: their moves score the same, and lead to equal keys again. Mirror images are alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Length {
    /// Play ends within [`max_depth`](crate::Builder::max_depth) moves.
    #[default]
    Short,
    /// Play always ends, but after any number of moves.
    Long,
    /// Positions can come back, and endless play is a draw. No move scores, and every win has the same outcome.
    EndlessDraw,
    /// Positions can come back, and endless play is an infinite gain for the player to move here. That player's moves
    /// score 0 or more.
    EndlessWin,
    /// The other side of `EndlessWin`: it is an infinite loss for the player to move here, whose moves score 0 or less.
    EndlessLoss,
}

impl Length {
    /// **Internal.** The length of play from any position. A finished game is short.
    #[doc(hidden)]
    #[inline]
    pub fn of<G: Game>(game: &G, position: &G::Position) -> Self {
        if game.outcome(position).is_some() { Self::Short } else { game.play_length(position) }
    }

    /// Can a position come back?
    #[inline]
    pub const fn repeats(self) -> bool {
        !matches!(self, Self::Short | Self::Long)
    }

    /// The longest line that a search should follow, where `limit` is the longest that is not taken for a cycle.
    #[inline]
    pub(crate) fn max_depth(self, limit: usize) -> usize {
        if self == Self::Long { usize::MAX } else { limit }
    }
}
