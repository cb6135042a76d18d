//! The counts of a stored table.

use super::entries::Entry;

/// How many positions a stored table covers, finished games included, by their result for the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census<P> {
    /// Those whose value is above 0.
    pub wins: u64,
    /// Those whose value is 0.
    pub draws: u64,
    /// Those whose value is below 0.
    pub losses: u64,
    /// In a game that repeats: the first of the wins that take longest, and the moves of both players that it takes.
    pub longest: Option<(P, u32)>,
}

impl<P> Census<P> {
    /// The same, with another form of the position.
    pub fn map<Q>(self, change: impl FnOnce(P) -> Q) -> Census<Q> {
        let Self { wins, draws, losses, longest } = self;
        Census { wins, draws, losses, longest: longest.map(|(at, moves)| (change(at), moves)) }
    }

    pub(super) const EMPTY: Self = Self { wins: 0, draws: 0, losses: 0, longest: None };

    /// Counts a position with this `entry`. The `position` is asked for only if it is the longest win so far.
    #[inline]
    pub(super) fn count(
        &mut self,
        Entry { value, length }: Entry,
        position: impl FnOnce() -> Option<P>,
    ) {
        self.wins += u64::from(value > 0);
        self.draws += u64::from(value == 0);
        self.losses += u64::from(value < 0);
        // The length is tested first because that branch is predictable, and the sign of the value is not.
        if length > self.longest.as_ref().map(|longest| longest.1) && value > 0 {
            self.longest = position().zip(length);
        }
    }

    /// Counts a finished game.
    pub(super) fn count_end(&mut self, outcome: i32) {
        self.count(Entry { value: outcome.into(), length: None }, || None);
    }
}
