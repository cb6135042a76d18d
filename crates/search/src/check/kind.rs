//! The kinds of mistake that a check can find in a game.
//!
//! A *hint* is an optional method of `Game` that speeds up solving. A method's *promise* is its documented contract.

use crate::game::{Bounds, Score};

/// The kind of mistake that a [`Fault`](crate::Fault) reports. Match on this to write your own error messages.
///
/// Below, "the position", "the other position" and "the move" mean the fault's [`position`](crate::Fault::position),
/// [`other`](crate::Fault::other) and [`mv`](crate::Fault::mv).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// The rules themselves are broken. The fault's [`error`](crate::Fault::error) says how.
    Rules,
    /// The position's value is further from zero than [`win`](crate::Game::win) allows.
    BeyondWin {
        /// The position's value.
        value: Score,
    },
    /// The position's value is outside the result of [`bounds`](crate::Game::bounds).
    OutsideBounds {
        /// The position's value.
        value: Score,
        /// The bounds that the hint returned.
        bounds: Bounds,
    },
    /// The position's value is outside the result of [`bounds_for`](crate::Game::bounds_for).
    OutsideBoundsFor {
        /// The position's value.
        value: Score,
        /// The target that was passed to the hint.
        target: Score,
        /// The bounds that the hint returned.
        bounds: Bounds,
    },
    /// The move is one of the [`candidates`](crate::Game::candidates), but is not legal.
    IllegalCandidate,
    /// The [`candidates`](crate::Game::candidates) include no best move. The move is a best move that they omit.
    NoBestCandidate {
        /// The value of the omitted move.
        value: Score,
    },
    /// [`relaxed`](crate::Game::relaxed) returned the other position, whose value favours the wrong player.
    WrongRelaxation {
        /// The position's value.
        value: Score,
        /// The other position's value.
        other: Score,
    },
    /// The Grundy values of the [`parts`](crate::Game::parts) do not combine to the position's Grundy value.
    WrongParts {
        /// The position's Grundy value.
        grundy: u32,
        /// The XOR of the parts' Grundy values.
        of_parts: u32,
    },
    /// The other position has the same key or index, but a different value.
    ValuesDiffer {
        /// Whether the two positions share a key or an index.
        shared: Shared,
        /// The position's value.
        value: Score,
        /// The other position's value.
        other: Score,
    },
    /// The other position has the same key or index, but a different Grundy value.
    GrundyValuesDiffer {
        /// Whether the two positions share a key or an index.
        shared: Shared,
        /// The position's Grundy value.
        grundy: u32,
        /// The other position's Grundy value.
        other: u32,
    },
    /// The other position has the same key or index, but its moves score different points or lead to different keys or
    /// indices. A game in which positions can repeat must not allow this.
    MovesDiffer {
        /// Whether the two positions share a key or an index.
        shared: Shared,
    },
    /// Given the other position's index, [`position_at`](crate::Game::position_at) does not return a position with the
    /// same index and outcome.
    WrongPositionAt,
    /// The position has a move to the other position, but is missing from the other's
    /// [`predecessors`](crate::Game::predecessors).
    MissingPredecessor,
    /// The other position's [`predecessors`](crate::Game::predecessors) include a position that has no move to it. The
    /// check reached the other position by a move from the fault's position.
    FalsePredecessor,
    /// The position is listed among the other position's [`predecessors`](crate::Game::predecessors), but has no move
    /// to it.
    NoMoveFromPredecessor,
    /// [`position_at`](crate::Game::position_at) returned the position for an index that is not the position's own.
    IndexDiffers {
        /// The index that was passed to `position_at`.
        index: usize,
        /// The result of [`index_of`](crate::Game::index_of) for the position.
        index_of: Option<usize>,
    },
}

/// The identifier that two positions have in common, which makes a solver treat them as the same position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shared {
    /// The positions have the same [`key`](crate::Game::key).
    Key,
    /// The positions have the same [`index_of`](crate::Game::index_of).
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
    /// Returns the name of the [`Game`](crate::Game) method that breaks its promise, or `None` if the rules themselves
    /// are broken.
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

    /// Describes the fault in a sentence that refers to the methods of [`Game`](crate::Game).
    ///
    /// `other_name` and `move_name` name the other position and the move. They default to "another position" and "a
    /// move".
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
                format!(
                    "the value is {value}, but `bounds_for` says {bounds} for the target {target}"
                )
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
                format!("`position_at` is not the inverse of `index_of` for {another}")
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
