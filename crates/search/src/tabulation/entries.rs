//! What a tabulation holds for each position, in each of the three kinds of game.

use super::codes::Codes;
use super::mate::{self, NOT_LISTED};
use crate::game::Score;

/// In place of a value, for a number that no position has or that is not valued yet.
pub(super) const UNSEEN: i64 = i64::MIN;
/// What endless play is worth to the player who wants it. Every finite value is nearer to zero.
pub(super) const ENDLESS: i64 = i64::MAX - 1;

/// Each list goes by the positions' numbers.
pub(super) enum Entries {
    /// The game cannot repeat.
    Values(Vec<i64>),
    /// Endless play is a draw, and every win has the outcome `win`.
    Mates { codes: Codes, win: Score },
    /// One player pays for the moves. The lengths of best play are held as [mate scores](mate) above 0.
    Costs { values: Vec<i64>, mates: Vec<Score> },
}

/// One position's entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Entry {
    pub value: i64,
    /// The moves of both players to the end, if the game repeats and best play has to end.
    pub length: Option<u32>,
}

impl Entries {
    pub fn len(&self) -> usize {
        match self {
            Self::Values(values) | Self::Costs { values, .. } => values.len(),
            Self::Mates { codes, .. } => codes.len(),
        }
    }

    /// The entry with this `number`, if a position has one.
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
