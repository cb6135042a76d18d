//! The faults that a check can find, as data.

use crate::game::{Bounds, Score};

/// What is wrong in the position of a [`Fault`](crate::Fault). Match on it to word the fault in your own terms.
///
/// "The other position" and "the move" are the fault's [`other`](crate::Fault::other) and [`mv`](crate::Fault::mv).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// The rules themselves are broken. The fault's [`error`](crate::Fault::error) says how.
    Rules,
    /// The value is beyond [`win`](crate::Game::win).
    BeyondWin {
        /// The position's value.
        value: Score,
    },
    /// The value is outside [`bounds`](crate::Game::bounds).
    OutsideBounds {
        /// The position's value.
        value: Score,
        /// What the hint says.
        bounds: Bounds,
    },
    /// The value is outside [`bounds_for`](crate::Game::bounds_for).
    OutsideBoundsFor {
        /// The position's value.
        value: Score,
        /// The target that the hint was asked about.
        target: Score,
        /// What the hint says.
        bounds: Bounds,
    },
    /// The move is one of the [`candidates`](crate::Game::candidates), but is not legal.
    IllegalCandidate,
    /// The move is best, and none of the [`candidates`](crate::Game::candidates) is as good.
    NoBestCandidate {
        /// What the move is worth.
        value: Score,
    },
    /// The other position comes from [`relaxed`](crate::Game::relaxed), and favours the wrong player.
    WrongRelaxation {
        /// The position's value.
        value: Score,
        /// The other position's value.
        other: Score,
    },
    /// The [`parts`](crate::Game::parts) do not add up to the position.
    WrongParts {
        /// The position's Grundy value.
        grundy: u32,
        /// The Grundy value of the sum of its parts.
        of_parts: u32,
    },
    /// The other position has the same key or index, but another value.
    ValuesDiffer {
        /// What the two positions share.
        shared: Shared,
        /// The position's value.
        value: Score,
        /// The other position's value.
        other: Score,
    },
    /// The other position has the same key or index, but another Grundy value.
    GrundyValuesDiffer {
        /// What the two positions share.
        shared: Shared,
        /// The position's Grundy value.
        grundy: u32,
        /// The other position's Grundy value.
        other: u32,
    },
    /// In a game that repeats, the other position has the same key or index, but its moves score or lead differently.
    MovesDiffer {
        /// What the two positions share.
        shared: Shared,
    },
    /// [`position_at`](crate::Game::position_at) does not undo the index of the other position.
    WrongPositionAt,
    /// A move leads to the other position, whose [`predecessors`](crate::Game::predecessors) leave this one out.
    MissingPredecessor,
    /// A move leads to the other position, one of whose [`predecessors`](crate::Game::predecessors) has no move to it.
    FalsePredecessor,
    /// The position is among the [`predecessors`](crate::Game::predecessors) of the other, but has no move to there.
    NoMoveFromPredecessor,
    /// [`position_at`](crate::Game::position_at) gives the position for an index that is not its own.
    IndexDiffers {
        /// The index that `position_at` was asked about.
        index: usize,
        /// What [`index_of`](crate::Game::index_of) says of the position.
        index_of: Option<usize>,
    },
}

/// What makes a solver take two positions for the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shared {
    /// Their [`key`](crate::Game::key).
    Key,
    /// Their [`index_of`](crate::Game::index_of).
    Index,
}

impl Shared {
    fn method(self) -> &'static str {
        match self {
            Self::Key => "key",
            Self::Index => "index_of",
        }
    }
}

impl FaultKind {
    /// The method of [`Game`](crate::Game) that breaks its promise, unless the rules themselves are broken.
    pub fn method(self) -> Option<&'static str> {
        Some(match self {
            Self::Rules => return None,
            Self::BeyondWin { .. } => "win",
            Self::OutsideBounds { .. } => "bounds",
            Self::OutsideBoundsFor { .. } => "bounds_for",
            Self::IllegalCandidate | Self::NoBestCandidate { .. } => "candidates",
            Self::WrongRelaxation { .. } => "relaxed",
            Self::WrongParts { .. } => "parts",
            Self::ValuesDiffer { shared, .. }
            | Self::GrundyValuesDiffer { shared, .. }
            | Self::MovesDiffer { shared } => shared.method(),
            Self::WrongPositionAt | Self::IndexDiffers { .. } => "position_at",
            Self::MissingPredecessor | Self::FalsePredecessor | Self::NoMoveFromPredecessor => {
                "predecessors"
            }
        })
    }

    /// The fault in the terms of [`Game`](crate::Game), with these names for the other position and the move, if they have any.
    pub fn sentence(self, other_name: Option<&str>, move_name: Option<&str>) -> String {
        let another = other_name.unwrap_or("another position");
        let mv = move_name.unwrap_or("a move");
        let method = self.method().unwrap_or_default();
        match self {
            Self::Rules => "the rules are broken".into(),
            Self::BeyondWin { value } => format!("the value is {value}, which is beyond `win`"),
            Self::OutsideBounds { value, bounds } => {
                format!("the value is {value}, but `bounds` says {bounds}")
            }
            Self::OutsideBoundsFor { value, target, bounds } => {
                format!("the value is {value}, but `bounds_for` the target {target} says {bounds}")
            }
            Self::IllegalCandidate => format!("{mv} is in `candidates`, but not in `moves`"),
            Self::NoBestCandidate { value } => {
                format!("{mv} is worth {value}, but none of the `candidates` is")
            }
            Self::WrongRelaxation { value, other } => format!(
                "the value is {value}, but `relaxed` gives {another}, whose {other} favours the wrong player"
            ),
            Self::WrongParts { grundy, of_parts } => {
                format!("the Grundy value is {grundy}, but its `parts` make {of_parts}")
            }
            Self::ValuesDiffer { value, other, .. } => format!(
                "the value is {value}, but {another} has the same `{method}` and the value {other}"
            ),
            Self::GrundyValuesDiffer { grundy, other, .. } => format!(
                "the Grundy value is {grundy}, but {another} has the same `{method}` and the Grundy value {other}"
            ),
            Self::MovesDiffer { .. } => {
                format!(
                    "{another} has the same `{method}`, but its moves score or lead differently"
                )
            }
            Self::WrongPositionAt => {
                format!("`position_at` does not undo the `index_of` {another}")
            }
            Self::MissingPredecessor => {
                format!("{mv} leads to {another}, whose `predecessors` leave this one out")
            }
            Self::NoMoveFromPredecessor => {
                format!("it is among the `predecessors` of {another}, but has no move to there")
            }
            Self::IndexDiffers { index, index_of: Some(own) } => {
                format!("`position_at` gives it for the index {index}, but its `index_of` is {own}")
            }
            Self::IndexDiffers { index, index_of: None } => {
                format!("`position_at` gives it for the index {index}, but it has no `index_of`")
            }
            Self::FalsePredecessor => format!(
                "{mv} leads to {another}, whose `predecessors` include one with no move to there"
            ),
        }
    }
}
