//! The errors that a check of a game returns.
//!
//! A *hint* is an optional method of `Game` that speeds up solving. A method's *promise* is its documented contract.

use std::fmt::{self, Debug};

use super::kind::FaultKind;
use crate::error::Error;
use crate::game::Game;

pub(super) type Checked<G, T> = Result<T, CheckError<<G as Game>::Position, <G as Game>::Move>>;

/// The reason why [`check`](crate::check) did not pass. `P` is the game's position type, and `M` is its move type.
///
/// `Debug` prints the same text as `Display`, so that `unwrap` in a test shows a readable message.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum CheckError<P, M> {
    /// A method of the game broke its promise, or the rules themselves are broken.
    Fault(Box<Fault<P, M>>),
    /// The budget or the memory ran out before the check finished. No fault had been found.
    Unfinished,
}

/// A mistake that a check found in a game's implementation, and the position in which it was found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault<P, M> {
    /// The position in which the mistake was found.
    pub position: P,
    /// The moves from the check's starting position to `position`.
    ///
    /// The moves alone may not reproduce `position`, because the check also jumps from a position to its handicapped
    /// variants ([`Game::relaxed`]) and to its independent parts ([`Game::parts`]). Those jumps are not listed.
    ///
    /// The list is empty for a game in which positions can repeat. It is also empty if the fault was found while
    /// verifying a table of solved positions (a [`Tabulation`](crate::Tabulation)).
    pub line: Vec<M>,
    /// The mistake as an [`Error`]. If a method of [`Game`] broke its documented promise, this is
    /// [`Error::BrokenPromise`] with the name of that method. If the rules themselves are broken, it is another
    /// variant.
    pub error: Error<M>,
    /// The mistake as structured data.
    pub kind: FaultKind,
    /// The mistake as a sentence, which refers to the methods of [`Game`] by their Rust names.
    pub cause: String,
    /// The second position involved in the mistake, if any. The sentence in `cause` refers to it as "another position".
    pub other: Option<P>,
    /// The move involved in the mistake, if any. The sentence in `cause` refers to it as "a move".
    pub mv: Option<M>,
}

impl<P: Clone, M> Fault<P, M> {
    /// Creates a fault for an error in the rules themselves, such as an unfinished `position` with no moves.
    pub(super) fn in_rules(position: &P, error: Error<M>) -> Self {
        let cause = error.to_string();
        Self::new(position, error, FaultKind::Rules, cause)
    }

    /// Creates a fault for a method that breaks its promise in `position`.
    pub(super) fn in_method(position: &P, kind: FaultKind) -> Self {
        let error = Error::BrokenPromise(kind.method().unwrap_or_default());
        Self::new(position, error, kind, kind.sentence(None, None))
    }

    fn new(position: &P, error: Error<M>, kind: FaultKind, cause: String) -> Self {
        let position = position.clone();
        Self { position, line: Vec::new(), error, kind, cause, other: None, mv: None }
    }

    /// Attaches the second position that the fault involves.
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
            return write!(
                f,
                "no fault so far, but the check is unfinished; start from a position nearer the end of the game"
            );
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

/// The reason why [`Solver::tabulate_verified`](crate::Solver::tabulate_verified) failed.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum TabulationError<P, M> {
    /// The computed values are inconsistent with the rules, because [`Game::index_of`], [`Game::position_at`] or
    /// [`Game::predecessors`] is wrong.
    Fault(Box<Fault<P, M>>),
    /// Tabulating failed with one of the errors that [`tabulate`](crate::Solver::tabulate) can return.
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
