//! Positions as the search holds them. It can copy, compare and hash these with no call into Python.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use pyo3::prelude::*;
use search::Score;

use crate::rules::Side;

/// The independent parts of a position. Unless the game is impartial, there is just one.
///
/// It reads as a slice. The search copies positions all the time, and a `SmallVec` made that a tenth of its work.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Position {
    One(Part),
    Two([Part; 2]),
    /// None, or more than two.
    Other(Box<[Part]>),
}

/// One of the user's positions. The store makes one node for all objects that are equal, so a part is compared by its address.
#[derive(Clone)]
pub struct Part(pub Arc<Node>);

/// A Python object, and what the rules have said about it so far.
pub struct Node {
    pub object: Py<PyAny>,
    /// The number of nodes that were made before this one. Unlike the hash of a string, it is the same in each run.
    pub serial: u64,
    /// About how much the node and its object take, without the edges.
    pub bytes: usize,
    pub outcome: OnceLock<Option<i64>>,
    pub side: OnceLock<Side>,
    /// The value and the Grundy value, if they were found when the user asked about this position.
    pub value: OnceLock<Score>,
    pub grundy: OnceLock<u32>,
    /// `None` before `moves` is called, and again once the store has made room.
    pub edges: Mutex<Option<Box<[Edge]>>>,
}

/// A move that the rules have given.
pub struct Edge {
    pub name: Py<PyAny>,
    /// A hash of the name, which no other move of this node has.
    pub name_id: u32,
    pub to: Position,
    pub points: i64,
    pub moves_again: bool,
}

impl FromIterator<Part> for Position {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Part>>(parts: I) -> Self {
        let mut parts = parts.into_iter().fuse();
        match [parts.next(), parts.next(), parts.next()] {
            [Some(only), None, None] => Self::One(only),
            [Some(first), Some(second), None] => Self::Two([first, second]),
            first_three => Self::Other(first_three.into_iter().flatten().chain(parts).collect()),
        }
    }
}

impl std::ops::Deref for Position {
    type Target = [Part];

    #[inline]
    fn deref(&self) -> &[Part] {
        match self {
            Self::One(part) => std::slice::from_ref(part),
            Self::Two(parts) => parts,
            Self::Other(parts) => parts,
        }
    }
}

impl Position {
    /// The value, if the user has asked for it.
    #[inline]
    pub fn known_value(&self) -> Option<Score> {
        let Self::One(part) = self else { return None };
        part.value.get().copied()
    }

    /// The same parts, in an order that depends only on which they are.
    #[inline]
    pub fn sorted(mut self) -> Self {
        match &mut self {
            Self::One(_) => {}
            Self::Two(parts) => parts.sort_unstable_by_key(|part| part.serial),
            Self::Other(parts) => parts.sort_unstable_by_key(|part| part.serial),
        }
        self
    }
}

impl Node {
    #[inline]
    pub fn edges(&self) -> MutexGuard<'_, Option<Box<[Edge]>>> {
        self.edges.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl std::ops::Deref for Part {
    type Target = Node;

    #[inline]
    fn deref(&self) -> &Node {
        &self.0
    }
}

impl PartialEq for Part {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Part {}

/// The search estimates the memory that a key owns from the number of bytes that it hashes, and adds a quarter. A key keeps
/// its node and its Python object alive, so it hashes enough zeros to have those counted.
impl Hash for Part {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        static ZEROS: [u8; 1024] = [0; 1024];

        let mut left = self.bytes / 5 * 4;
        while left > 0 {
            let count = left.min(ZEROS.len());
            hasher.write(&ZEROS[..count]);
            left -= count;
        }
        hasher.write_u64(self.serial);
    }
}
