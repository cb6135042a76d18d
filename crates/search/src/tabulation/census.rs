//! Statistics about the positions in a table of values that was saved to a file.

use super::entries::Entry;

/// The numbers of won, drawn and lost positions in a [`Tabulation`](crate::Tabulation) that was saved to a file.
/// Finished positions are included. Each position counts as a win, a draw or a loss for the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census<P> {
    /// The number of positions whose value is above 0.
    pub wins: u64,
    /// The number of positions whose value is 0.
    pub draws: u64,
    /// The number of positions whose value is below 0.
    pub losses: u64,
    /// The won position that takes longest to win, and the length of that win, counting both players' moves.
    ///
    /// If several positions tie, this is the one that was counted first. The lengths of wins are recorded only if the
    /// game's positions can repeat, so this is `None` for other games.
    pub longest: Option<(P, u32)>,
}

impl<P> Census<P> {
    /// Converts the position in [`longest`](Self::longest) with `change`, and keeps the counts.
    pub fn map<Q>(self, change: impl FnOnce(P) -> Q) -> Census<Q> {
        let Self { wins, draws, losses, longest } = self;
        Census { wins, draws, losses, longest: longest.map(|(at, moves)| (change(at), moves)) }
    }

    pub(super) const EMPTY: Self = Self { wins: 0, draws: 0, losses: 0, longest: None };

    /// Counts one position, given its value and the length of best play from it. Calls the closure `position` only if
    /// this is the longest win so far.
    #[inline]
    pub(super) fn count(
        &mut self,
        Entry { value, length }: Entry,
        position: impl FnOnce() -> Option<P>,
    ) {
        self.wins += u64::from(value > 0);
        self.draws += u64::from(value == 0);
        self.losses += u64::from(value < 0);
        // Test the length first, because the CPU can predict that branch. The sign of the value is unpredictable.
        if length > self.longest.as_ref().map(|longest| longest.1) && value > 0 {
            self.longest = position().zip(length);
        }
    }

    /// Counts a finished position.
    pub(super) fn count_end(&mut self, outcome: i32) {
        self.count(Entry { value: outcome.into(), length: None }, || None);
    }
}
