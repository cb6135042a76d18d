//! The list of moves that a game hands to the search.

use std::fmt;
use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use crate::halt::Halt;

const INLINE: usize = 32;

/// A list of moves that stays off the heap while it is short.
///
/// Build one with `collect` or [`push`](Self::push). It reads and sorts as a slice.
///
/// ```
/// let mut moves: search::Moves<u8> = (1..=3).collect();
/// moves.push(9);
/// moves.reverse();
/// assert_eq!(moves.into_iter().collect::<Vec<_>>(), [9, 3, 2, 1]);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Moves<M>(SmallVec<[M; INLINE]>);

impl<M> Moves<M> {
    /// An empty list.
    #[inline]
    pub fn new() -> Self {
        Self(SmallVec::new())
    }

    /// Adds a move at the end.
    #[inline]
    pub fn push(&mut self, mv: M) {
        self.0.push(mv);
    }
}

/// A game that is not over has a move.
#[inline]
pub(crate) fn non_empty<M>(moves: Moves<M>) -> Result<Moves<M>, Halt> {
    if moves.is_empty() { Err(Halt::NoMoves) } else { Ok(moves) }
}

impl<M> Default for Moves<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M> FromIterator<M> for Moves<M> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = M>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl<M> Deref for Moves<M> {
    type Target = [M];

    #[inline]
    fn deref(&self) -> &[M] {
        &self.0
    }
}

impl<M> DerefMut for Moves<M> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [M] {
        &mut self.0
    }
}

impl<M> IntoIterator for Moves<M> {
    type Item = M;
    type IntoIter = IntoIter<M>;

    #[inline]
    fn into_iter(self) -> IntoIter<M> {
        IntoIter(self.0.into_iter())
    }
}

/// Keeps `smallvec` out of the public API.
pub struct IntoIter<M>(smallvec::IntoIter<[M; INLINE]>);

impl<M> Iterator for IntoIter<M> {
    type Item = M;

    #[inline]
    fn next(&mut self) -> Option<M> {
        self.0.next()
    }
}

impl<'a, M> IntoIterator for &'a Moves<M> {
    type Item = &'a M;
    type IntoIter = std::slice::Iter<'a, M>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<M: fmt::Debug> fmt::Debug for Moves<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
