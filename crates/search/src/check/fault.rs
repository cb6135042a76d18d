//! What a check reports.

use std::fmt::{self, Debug};

use super::kind::FaultKind;
use crate::error::Error;
use crate::game::Game;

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
    /// [`Error::BrokenPromise`] with the method of [`Game`] that is at fault, or the error for rules that are broken.
    pub error: Error<M>,
    /// What is wrong there, as data.
    pub kind: FaultKind,
    /// The same in words, for someone who wrote the game in Rust.
    pub cause: String,
    /// The position that the cause calls "another position".
    pub other: Option<P>,
    /// The move that the cause calls "a move".
    pub mv: Option<M>,
}

impl<P: Clone, M> Fault<P, M> {
    /// The rules themselves are broken in `position`.
    pub(super) fn in_rules(position: &P, error: Error<M>) -> Self {
        let cause = error.to_string();
        Self::new(position, error, FaultKind::Rules, cause)
    }

    /// A method breaks its promise in `position`.
    pub(super) fn in_method(position: &P, kind: FaultKind) -> Self {
        let error = Error::BrokenPromise(kind.method().unwrap_or_default());
        Self::new(position, error, kind, kind.sentence(None, None))
    }

    fn new(position: &P, error: Error<M>, kind: FaultKind, cause: String) -> Self {
        let position = position.clone();
        Self { position, line: Vec::new(), error, kind, cause, other: None, mv: None }
    }

    /// The same, with the `other` position that the cause speaks of.
    pub(super) fn beside(self, other: &P) -> Self {
        Self { other: Some(other.clone()), ..self }
    }
}

impl<P, M> From<Fault<P, M>> for CheckError<P, M> {
    fn from(fault: Fault<P, M>) -> Self {
        Self::Fault(Box::new(fault))
    }
}

impl<P: Debug, M: Debug> fmt::Display for CheckError<P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Fault(fault) = self else {
            return write!(f, "no fault so far, but the check is unfinished; start nearer the end");
        };
        let Fault { position, line, kind, cause, other, mv, .. } = &**fault;
        write!(f, "in position {position:?}")?;
        if (1..=100).contains(&line.len()) {
            write!(f, ", after the moves {line:?}")?;
        }
        if *kind == FaultKind::Rules {
            return write!(f, ": {cause}");
        }
        let other = other.as_ref().map(|other| format!("{other:?}"));
        let mv = mv.as_ref().map(|mv| format!("{mv:?}"));
        write!(f, ": {}", kind.sentence(other.as_deref(), mv.as_deref()))
    }
}

impl<P: Debug, M: Debug> Debug for CheckError<P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<P: Debug, M: Debug> std::error::Error for CheckError<P, M> {}

/// Why [`Solver::tabulate_verified`](crate::Solver::tabulate_verified) has no tabulation.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum TabulationError<P, M> {
    /// The values were worked out, but do not fit the rules, because the game's index or its predecessors are wrong.
    Fault(Box<Fault<P, M>>),
    /// Any error of [`tabulate`](crate::Solver::tabulate).
    Solver(Error<M>),
}

impl<P: Clone + Debug, M: Clone + Debug> fmt::Display for TabulationError<P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fault(fault) => fmt::Display::fmt(&CheckError::Fault(fault.clone()), f),
            Self::Solver(error) => fmt::Display::fmt(error, f),
        }
    }
}

impl<P: Clone + Debug, M: Clone + Debug> Debug for TabulationError<P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<P: Clone + Debug, M: Clone + Debug> std::error::Error for TabulationError<P, M> {}
