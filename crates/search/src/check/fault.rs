//! What a check reports.

use std::fmt::{self, Debug};

use crate::error::Error;
use crate::game::{Bounds, Score};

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
    /// The moves that lead to it from where the check began, perhaps by way of a relaxed position.
    pub line: Vec<M>,
    /// What is wrong with it.
    pub promise: Promise<P, M>,
}

/// The promise that a position breaks. A `value` is the position's true value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Promise<P, M> {
    /// Another position has the same key and a different value.
    #[non_exhaustive]
    Key {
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
    /// The [`parts`](crate::Impartial::parts) do not add up to the position.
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

impl<P: Debug, M: Debug> fmt::Display for CheckError<P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Fault(fault) = self else {
            return write!(f, "no fault so far, but the check is unfinished; start nearer the end");
        };
        write!(f, "in position {:?}", fault.position)?;
        if !matches!(fault.promise, Promise::Rules(Error::TooDeep)) && !fault.line.is_empty() {
            write!(f, ", after the moves {:?}", fault.line)?;
        }
        match &fault.promise {
            Promise::Key { value, other, other_value } => write!(
                f,
                ": the value is {value}, but {other:?} has the same `key` and the value {other_value}"
            ),
            Promise::Bounds { value, bounds } => {
                write!(f, ": the value is {value}, but `bounds` says {bounds}")
            }
            Promise::BoundsFor { value, target, bounds } => {
                write!(
                    f,
                    ": the value is {value}, but `bounds_for` the target {target} says {bounds}"
                )
            }
            Promise::BestCandidate { value, best_move } => {
                write!(f, ": {best_move:?} is worth {value}, but none of the `candidates` is")
            }
            Promise::LegalCandidate { candidate } => {
                write!(f, ": {candidate:?} is in `candidates`, but not in `moves`")
            }
            Promise::Relaxed { value, relaxed, relaxed_value } => write!(
                f,
                ": the value is {value}, but `relaxed` gives {relaxed:?}, whose {relaxed_value} favours the wrong player"
            ),
            Promise::Parts { grundy, of_parts } => {
                write!(f, ": the Grundy value is {grundy}, but its `parts` make {of_parts}")
            }
            Promise::GrundyKey { grundy, other, other_grundy } => write!(
                f,
                ": the Grundy value is {grundy}, but {other:?} has the same `key` and the Grundy value {other_grundy}"
            ),
            // A check has no use for the solver's advice on games that repeat.
            Promise::Rules(Error::TooDeep) => write!(
                f,
                ": a line of play is too long; break the cycle, or raise `max_depth` if there is none"
            ),
            Promise::Rules(error) => write!(f, ": {error}"),
        }
    }
}

impl<P: Debug, M: Debug> Debug for CheckError<P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<P: Debug, M: Debug> std::error::Error for CheckError<P, M> {}
