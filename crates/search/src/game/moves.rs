//! The list of moves that a game returns.

use std::fmt;
use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use crate::halt::Halt;

const INLINE: usize = 32;

/// A list of moves. A short list is stored inline, with no heap allocation.
///
/// Build one with `collect`, `extend` or [`push`](Self::push). `Moves` dereferences to a slice, so it can be indexed
/// and sorted like one.
///
/// ```
/// let mut moves: search::Moves<u8> = (1..=3).collect();
/// moves.push(9);
/// moves.extend([4, 5]);
/// moves.retain(|&mv| mv != 2);
/// moves.reverse();
/// moves.truncate(4);
/// assert_eq!(moves.into_iter().collect::<Vec<_>>(), [5, 4, 9, 3]);
/// ```
#[derive(Clone)]
pub struct Moves<M> {
    list: SmallVec<[M; INLINE]>,
    /// True if the list comes from the default implementation of `Game::candidates`. In that case the game has not said
    /// which moves to search first, so the solver is free to sort the moves.
    is_unranked: bool,
}

impl<M> Moves<M> {
    /// Creates an empty list.
    #[inline]
    pub fn new() -> Self {
        Self { list: SmallVec::new(), is_unranked: false }
    }

    /// Appends a move.
    #[inline]
    pub fn push(&mut self, mv: M) {
        self.list.push(mv);
    }

    /// Keeps only the moves for which `keep` returns true, in their original order.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(&M) -> bool) {
        self.list.retain(|mv| keep(mv));
    }

    /// Keeps at most the first `len` moves.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.list.truncate(len);
    }

    /// Applies `change` to each move, and returns the results in the same order.
    #[inline]
    pub fn map<N>(self, mut change: impl FnMut(M) -> N) -> Moves<N> {
        let mut changed = Moves { list: SmallVec::new(), is_unranked: self.is_unranked };
        self.list.into_iter().for_each(|mv| changed.push(change(mv)));
        changed
    }

    /// Returns the bytes that the list has allocated on the heap.
    #[inline]
    pub(crate) fn heap_bytes(&self) -> usize {
        if self.list.spilled() { self.list.capacity() * size_of::<M>() } else { 0 }
    }

    #[inline]
    pub(crate) fn unranked(mut self) -> Self {
        self.is_unranked = true;
        self
    }

    #[inline]
    pub(crate) fn is_unranked(&self) -> bool {
        self.is_unranked
    }
}

impl<M: PartialEq> PartialEq for Moves<M> {
    fn eq(&self, other: &Self) -> bool {
        self.list == other.list
    }
}

impl<M: Eq> Eq for Moves<M> {}

impl<M> Extend<M> for Moves<M> {
    #[inline]
    fn extend<I: IntoIterator<Item = M>>(&mut self, moves: I) {
        self.list.extend(moves);
    }
}

/// Returns `moves`, or `Halt::NoMoves` if the list is empty. An unfinished position must have a move.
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
        Self { list: moves.into_iter().collect(), is_unranked: false }
    }
}

impl<M> Deref for Moves<M> {
    type Target = [M];

    #[inline]
    fn deref(&self) -> &[M] {
        &self.list
    }
}

impl<M> DerefMut for Moves<M> {
    /// Returns the moves as a mutable slice. The game might use the slice to sort the moves, so the solver assumes from
    /// then on that the game chose their order deliberately.
    #[inline]
    fn deref_mut(&mut self) -> &mut [M] {
        self.is_unranked = false;
        &mut self.list
    }
}

impl<M> IntoIterator for Moves<M> {
    type Item = M;
    type IntoIter = smallvec::IntoIter<[M; INLINE]>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter()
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
        self.list.fmt(f)
    }
}
