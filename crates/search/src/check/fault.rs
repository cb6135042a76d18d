//! What a check reports.

use std::fmt::{self, Debug};

use crate::error::Error;
use crate::game::{Bounds, Game, Score};

pub(super) type Checked<G, T> = Result<T, CheckError<<G as Game>::Position, <G as Game>::Move>>;

/// Why [`check`](crate::check) did not pass. `P` is the game's position and `M` its move.
///
/// `Debug` prints the same sentence as `Display`, so `unwrap` in a test reads well.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum CheckError<P, M> {
    /// The game broke a promise.
    Fault(Box<Fault<P, M>>),
    /// The budget or the memory ran out, with no fault found so far.
    Unfinished,
}

/// A broken promise, and where it is broken.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault<P, M> {
    /// The position at fault.
    pub position: P,
    /// The moves that lead to it from where the check began, perhaps by way of a relaxed position or a part.
    /// In a game that repeats they are not kept.
    pub line: Vec<M>,
    /// What is wrong with it.
    pub promise: Promise<P, M>,
}

/// The promise that a position breaks. A `value` is the position's true value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Promise<P, M> {
    /// In a game that repeats, another position has the same key or index and is not alike.
    #[non_exhaustive]
    Alike {
        /// `key` or `index_of`.
        method: &'static str,
        /// The other position.
        other: P,
    },
    /// `position_at` does not give this position or one that follows it, or a position that is alike.
    #[non_exhaustive]
    PositionAt {
        /// The position that it does not give.
        other: P,
    },
    /// `predecessors` is wrong about a position that follows this one.
    #[non_exhaustive]
    Predecessors {
        /// That position.
        other: P,
        /// Does it leave this one out? If not, it lists one that has no such move.
        is_missing: bool,
    },
    /// The value is further from zero than `win`.
    #[non_exhaustive]
    Win {
        /// The true value.
        value: Score,
    },
    /// Another position has the same key or index, and a different value.
    #[non_exhaustive]
    Key {
        /// `key` or `index_of`.
        method: &'static str,
        /// The true value.
        value: Score,
        /// The other position.
        other: P,
        /// Its value.
        other_value: Score,
    },
    /// `bounds` does not hold the value.
    #[non_exhaustive]
    Bounds {
        /// The true value.
        value: Score,
        /// What `bounds` said.
        bounds: Bounds,
    },
    /// `candidates` leaves out every best move.
    #[non_exhaustive]
    BestCandidate {
        /// The true value.
        value: Score,
        /// The first best move.
        best_move: M,
    },
    /// `candidates` offers a move that `moves` does not.
    #[non_exhaustive]
    LegalCandidate {
        /// That move.
        candidate: M,
    },
    /// The rules themselves are broken here.
    Rules(Error<M>),
    /// `relaxed` gives a position that is worse for the player whom it should favour.
    #[non_exhaustive]
    Relaxed {
        /// The true value.
        value: Score,
        /// That position.
        relaxed: P,
        /// Its value.
        relaxed_value: Score,
    },
    /// `bounds_for` does not hold the value.
    #[non_exhaustive]
    BoundsFor {
        /// The true value.
        value: Score,
        /// The target that it was given.
        target: Score,
        /// What it said.
        bounds: Bounds,
    },
    /// The [`parts`](crate::Game::parts) do not add up to the position.
    #[non_exhaustive]
    Parts {
        /// The position's true Grundy value.
        grundy: u32,
        /// The XOR of its parts' values.
        of_parts: u32,
    },
    /// Another position has the same key and a different Grundy value.
    #[non_exhaustive]
    GrundyKey {
        /// The true Grundy value.
        grundy: u32,
        /// The other position.
        other: P,
        /// Its Grundy value.
        other_grundy: u32,
    },
}

impl<P, M> Promise<P, M> {
    /// The method of [`Game`] that is at fault, unless the rules themselves are.
    pub fn method(&self) -> Option<&'static str> {
        Some(match self {
            Self::Key { method, .. } | Self::Alike { method, .. } => method,
            Self::GrundyKey { .. } => "key",
            Self::PositionAt { .. } => "position_at",
            Self::Predecessors { .. } => "predecessors",
            Self::Win { .. } => "win",
            Self::Bounds { .. } => "bounds",
            Self::BoundsFor { .. } => "bounds_for",
            Self::BestCandidate { .. } | Self::LegalCandidate { .. } => "candidates",
            Self::Relaxed { .. } => "relaxed",
            Self::Parts { .. } => "parts",
            Self::Rules(_) => return None,
        })
    }

    /// What is wrong, with the names that these two give to another position and to a move.
    pub fn describe(
        &self,
        mut position: impl FnMut(&P) -> String,
        name: impl Fn(&M) -> String,
    ) -> String {
        match self {
            Self::Key { method, value, other, other_value } => {
                format!(
                    "the value is {value}, but {} has the same `{method}` and the value {other_value}",
                    position(other)
                )
            }
            Self::Alike { method, other } => {
                format!(
                    "{} has the same `{method}`, but its moves score or lead differently",
                    position(other)
                )
            }
            Self::PositionAt { other } => {
                format!("`position_at` does not undo the `index_of` {}", position(other))
            }
            Self::Predecessors { other, is_missing } => {
                let cause = if *is_missing {
                    "leave this one out"
                } else {
                    "include one with no move to there"
                };
                format!("a move leads to {}, whose `predecessors` {cause}", position(other))
            }
            Self::Win { value } => format!("the value is {value}, which is beyond `win`"),
            Self::Bounds { value, bounds } => {
                format!("the value is {value}, but `bounds` says {bounds}")
            }
            Self::BoundsFor { value, target, bounds } => {
                format!("the value is {value}, but `bounds_for` the target {target} says {bounds}")
            }
            Self::BestCandidate { value, best_move } => {
                format!("{} is worth {value}, but none of the `candidates` is", name(best_move))
            }
            Self::LegalCandidate { candidate } => {
                format!("{} is in `candidates`, but not in `moves`", name(candidate))
            }
            Self::Relaxed { value, relaxed, relaxed_value } => format!(
                "the value is {value}, but `relaxed` gives {}, whose {relaxed_value} favours the wrong player",
                position(relaxed)
            ),
            Self::Parts { grundy, of_parts } => {
                format!("the Grundy value is {grundy}, but its `parts` make {of_parts}")
            }
            Self::GrundyKey { grundy, other, other_grundy } => format!(
                "the Grundy value is {grundy}, but {} has the same `key` and the Grundy value {other_grundy}",
                position(other)
            ),
            Self::Rules(error) => error.to_string(),
        }
    }
}

impl<P: Debug, M: Debug> fmt::Display for CheckError<P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Fault(fault) = self else {
            return write!(f, "no fault so far, but the check is unfinished; start nearer the end");
        };
        write!(f, "in position {:?}", fault.position)?;
        if (1..=100).contains(&fault.line.len()) {
            write!(f, ", after the moves {:?}", fault.line)?;
        }
        write!(
            f,
            ": {}",
            fault.promise.describe(|other| format!("{other:?}"), |mv| format!("{mv:?}"))
        )
    }
}

impl<P: Debug, M: Debug> Debug for CheckError<P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<P: Debug, M: Debug> std::error::Error for CheckError<P, M> {}
