//! The results that a tabulation (a table of solved positions) stores for each position. There are three layouts, for
//! three kinds of game. See `Entries`.
//!
//! A position is identified by its *number*, which a [numbering](super::numbering) assigns.

use super::codes::Codes;
use super::mate::{self, NOT_LISTED};
use crate::game::Score;

/// A placeholder in an array of values. It means that no position has this number, or that the position is not solved
/// yet.
pub(super) const UNSEEN: i64 = i64::MIN;
/// The value that represents an infinite gain from endless play. Every finite value has a smaller magnitude.
pub(super) const ENDLESS: i64 = i64::MAX - 1;

/// The results of all positions. Each array is indexed by position number.
pub(super) enum Entries {
    /// For a game in which positions cannot repeat.
    Values(Vec<i64>),
    /// For a game in which endless play is a draw. Each element of `codes` says who wins and in how many moves. A won
    /// position has the value `win`, and a lost position has the value `-win`.
    Mates { codes: Codes, win: Score },
    /// For a game with costs: positions can repeat, and one of the players pays points for the moves.
    ///
    /// `mates` records how long best play lasts, as a [mate score](mate). An element is `MATE - n` if play ends after
    /// `n` moves, and 0 if play never ends.
    Costs { values: Vec<i64>, mates: Vec<Score> },
}

/// The result for one position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Entry {
    pub value: i64,
    /// The number of moves, by both players, until best play ends the game. This is `None` if best play need not end.
    /// It is also `None` in a game whose positions cannot repeat, because lengths are not recorded for such a game.
    pub length: Option<u32>,
}

impl Entries {
    pub fn len(&self) -> usize {
        match self {
            Self::Values(values) | Self::Costs { values, .. } => values.len(),
            Self::Mates { codes, .. } => codes.len(),
        }
    }

    /// Returns the entry for `number`, or `None` if no solved position has that number.
    #[inline(always)]
    pub fn get(&self, number: usize) -> Option<Entry> {
        match self {
            Self::Values(values) => {
                let value = *values.get(number)?;
                (value != UNSEEN).then_some(Entry { value, length: None })
            }
            Self::Mates { codes, win } => {
                let mate = codes.get(number).mate();
                (mate != NOT_LISTED).then(|| Entry {
                    value: (mate.signum() * win).into(),
                    length: mate::length(mate),
                })
            }
            Self::Costs { values, mates } => {
                let mate = *mates.get(number)?;
                (mate != NOT_LISTED)
                    .then(|| Entry { value: values[number], length: mate::length(mate) })
            }
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Values(values) => 8 * values.capacity(),
            Self::Mates { codes, .. } => codes.bytes(),
            Self::Costs { values, mates } => 8 * values.capacity() + 4 * mates.capacity(),
        }
    }
}
