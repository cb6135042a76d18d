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
    /// The game's basic rules are broken: for example, an unfinished position has no moves. The fault's
    /// [`error`](crate::Fault::error) says how.
    Rules,
    /// The position's value is further from zero than [`win`](crate::Game::win) allows.
    BeyondWin {
        /// The position's value.
        value: Score,
    },
    /// The position's value is outside the range that [`bounds`](crate::Game::bounds) returned.
    OutsideBounds {
        /// The position's value.
        value: Score,
        /// The bounds that the hint returned.
        bounds: Bounds,
    },
    /// The position's value is outside the range that [`bounds_for`](crate::Game::bounds_for) returned.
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
    /// The [`candidates`](crate::Game::candidates) include no best move. The fault's `mv` is one of the best moves that
    /// were omitted.
    NoBestCandidate {
        /// The value of the omitted move.
        value: Score,
    },
    /// [`relaxed`](crate::Game::relaxed) returned the other position as a variant that favours one player. But that
    /// player does worse in the variant than in the original position.
    WrongRelaxation {
        /// The position's value.
        value: Score,
        /// The other position's value.
        other: Score,
    },
    /// The XOR of the Grundy values of the position's [`parts`](crate::Game::parts) differs from the Grundy value of
    /// the whole position.
    WrongParts {
        /// The position's Grundy value.
        grundy: u32,
        /// The XOR of the parts' Grundy values.
        of_parts: u32,
    },
    /// The other position has the same key or index, but a different value.
    ValuesDiffer {
        /// What the two positions share: their key or their index.
        shared: Shared,
        /// The position's value.
        value: Score,
        /// The other position's value.
        other: Score,
    },
    /// The other position has the same key or index, but a different Grundy value.
    GrundyValuesDiffer {
        /// What the two positions share: their key or their index.
        shared: Shared,
        /// The position's Grundy value.
        grundy: u32,
        /// The other position's Grundy value.
        other: u32,
    },
    /// The other position has the same key or index, but its moves score different points or lead to different keys or
    /// indices. This is a mistake if the game's positions can repeat, even when the two positions have the same value.
    MovesDiffer {
        /// What the two positions share: their key or their index.
        shared: Shared,
    },
    /// [`position_at`](crate::Game::position_at) was called with the other position's index, and gave a wrong result.
    /// It must return a position that has the same index and outcome as the other position.
    WrongPositionAt,
    /// The position has a move to the other position, but is missing from the other position's
    /// [`predecessors`](crate::Game::predecessors).
    MissingPredecessor,
    /// One of the other position's [`predecessors`](crate::Game::predecessors) has no move to the other position. The
    /// fault does not say which predecessor is wrong. The fault's `position` only shows where the check came from.
    FalsePredecessor,
    /// The position is listed among the other position's [`predecessors`](crate::Game::predecessors), but has no move
    /// to the other position.
    NoMoveFromPredecessor,
    /// [`position_at`](crate::Game::position_at) was called with `index` and returned the position, but the position
    /// does not have that index.
    IndexDiffers {
        /// The index that was passed to `position_at`.
        index: usize,
        /// The result of [`index_of`](crate::Game::index_of) for the position.
        index_of: Option<usize>,
    },
}

/// What two positions share: their key or their index. In either case, a solver treats them as the same position.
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
            Self::BeyondWin { value } => format!("the value is {value}, which is beyond ±`win`"),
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
                "the value is {value}, but `relaxed` gives {another}, whose value of {other} favours the wrong player"
            ),
            Self::WrongParts { grundy, of_parts } => {
                format!("the Grundy value is {grundy}, but its `parts` make {of_parts} by XOR")
            }
            Self::ValuesDiffer { value, other, .. } => format!(
                "the value is {value}, but {another} has the same `{method}` and the value {other}"
            ),
            Self::GrundyValuesDiffer { grundy, other, .. } => format!(
                "the Grundy value is {grundy}, but {another} has the same `{method}` and the Grundy value {other}"
            ),
            Self::MovesDiffer { .. } => {
                format!(
                    "{another} has the same `{method}`, but its moves score other points or lead to other positions"
                )
            }
            Self::WrongPositionAt => {
                format!("`position_at` is not the inverse of `index_of` for {another}")
            }
            Self::MissingPredecessor => {
                format!("the move {mv} leads to {another}, whose `predecessors` omit this position")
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
                "the move {mv} leads to {another}, whose `predecessors` include a position with no move to there"
            ),
        }
    }
}
