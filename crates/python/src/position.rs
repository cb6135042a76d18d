//! The search's representation of positions, which can be copied, compared and hashed without calling Python.
//!
//! Each distinct Python position is wrapped in one [`Node`], which caches the results of the user's functions (the
//! *rules*). The *store*, in `store.rs`, creates the nodes and evicts them when memory is full.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use pyo3::prelude::*;
use search::Score;

use crate::rules::Side;

/// A position, as a list of independent parts. Unless the game is impartial, there is exactly one part.
///
/// This type dereferences to a slice of parts. A `SmallVec` would be simpler than this enum, but the search would spend
/// a tenth of its time cloning `SmallVec`s.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Position {
    One(Part),
    Two([Part; 2]),
    /// No parts, or more than two.
    Other(Box<[Part]>),
}

/// A shared pointer to the node of one Python position. Equal Python objects share one node, so parts are compared by
/// address.
#[derive(Clone)]
pub struct Part(pub Arc<Node>);

/// A Python position, with the cached results of calling the rules on it.
pub struct Node {
    pub object: Py<PyAny>,
    /// The number of nodes created before this one. Parts are hashed and sorted by this number, because it is the same
    /// in every run. Python's own hashes are not used for that, since the hash of a string changes from run to run.
    pub serial: u64,
    /// The estimated size in bytes of this node and its Python object, excluding `edges`.
    pub bytes: usize,
    pub outcome: OnceLock<Option<i64>>,
    pub side: OnceLock<Side>,
    /// The position's value, saved when the user calls `Solver.value` on it.
    pub value: OnceLock<Score>,
    /// The position's Grundy value. The `series` module saves it here for later queries.
    pub grundy: OnceLock<u32>,
    /// The cached moves. This is `None` until the user's `moves` function is called on the position. It becomes `None`
    /// again when the cache is full and evicts the moves.
    pub edges: Mutex<Option<Box<[Edge]>>>,
}

/// A cached move, as returned by the user's `moves` function.
pub struct Edge {
    pub name: Py<PyAny>,
    /// A hash of the name, adjusted if necessary to be unique among the moves of this node.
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
    /// Returns the value that an earlier call to `Solver.value` saved for this position, if any.
    #[inline]
    pub fn known_value(&self) -> Option<Score> {
        let Self::One(part) = self else { return None };
        part.value.get().copied()
    }

    /// Sorts the parts into a canonical order.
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

/// Writes zero bytes as padding, then the node's serial number. The padding tells the search how much memory the part
/// uses.
///
/// The search estimates a key's size as `5/4 * bytes written to the hasher`. That estimate should include the node and
/// its Python object, because the key keeps both alive. So the padding is `4/5 * self.bytes` long.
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
