//! A cache of Python positions and their moves, limited to a share of the memory cap.
//!
//! The store keeps one *node* for each distinct position. A node's *edges* are its cached moves. Each edge has a
//! *name id*: a hash of the move's name, made unique among that node's edges.
//!
//! When the store is full, it evicts all edges and most nodes. Two kinds of node survive:
//!
//! - Nodes that have a saved value. When the user asks the solver about a position, the answer is saved in its node.
//!   The newest of these nodes are kept, up to half of the store's capacity.
//! - All nodes that the search still refers to. These count against the search's share of the memory, not the store's.

use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, OnceLock};

use hashbrown::HashTable;
use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyIterator;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::parts::Parts;
use crate::position::{Edge, Node, Part, Position};
use crate::rules::{GivenMove, Kind, Rules};
use crate::sizes::SizeEstimate;
use crate::wording::shown;

type Object<'py> = Bound<'py, PyAny>;

/// The estimated memory for one node. The four terms are the node itself, its `Arc` reference counts, the allocator's
/// header, and its slot in the hash table. The last term allows for a table that is half empty and may be in the middle
/// of growing.
pub const BYTES_PER_NODE: usize = size_of::<Node>() + 16 + 8 + 32;
/// The store's minimum size in bytes. With a smaller store, even a small game would spend most of its time regenerating
/// evicted moves.
const LEAST_BYTES: usize = 1 << 20;
const MOVES_PER_BATCH: usize = 32;
const RECENT_NAMES: usize = 4096;
const WHAT_TO_USE: &str = "use a number, a str, a tuple, a frozenset or a frozen dataclass, with nothing but such values inside";

pub struct Store {
    /// All nodes, each with its hash, so that the hash table can grow without reading the nodes.
    nodes: HashTable<(u64, Part)>,
    next_serial: u64,
    /// The estimated number of bytes in use. Some nodes survive an eviction only because the search refers to them.
    /// Those nodes are counted by the search, and not here.
    bytes: usize,
    max_bytes: usize,
    position_size: SizeEstimate,
    name_size: SizeEstimate,
    /// Lets equal move names share one string, since the user's `moves` function typically creates a new string for
    /// every move. A recent name is cached at index `name_id % RECENT_NAMES`.
    recent_names: Vec<Option<(u32, Py<PyAny>)>>,
    /// Scratch space for `add_edges`. Maps the name id of each move read so far to that move's index in the list.
    places: FxHashMap<u32, usize>,
    /// Scratch space for `add_edges`. Holds the indices of the moves whose name ids collided with another move's.
    colliding: Vec<usize>,
    /// A reusable buffer in which `add_edges` collects a node's moves. The node's own list can then be allocated once,
    /// at its final size.
    spare_edges: Vec<Edge>,
}

/// The reason why a Python object cannot be used as a position.
enum BadPosition {
    Unhashable,
    Iterator,
    PartsOfAPartisanGame,
    NestedParts,
    Raised(PyErr),
}

/// Mixes the bits of a Python hash. A small `int` hashes to itself, but the hash table needs the high bits to vary
/// too.
#[inline]
fn mixed(hash: isize) -> u64 {
    let product = (hash as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ product >> 32
}

#[inline]
fn hash_of(object: &Object<'_>) -> Result<u64, BadPosition> {
    match object.hash() {
        Ok(hash) => Ok(mixed(hash)),
        Err(error) if error.is_instance_of::<PyTypeError>(object.py()) => {
            Err(BadPosition::Unhashable)
        }
        Err(error) => Err(BadPosition::Raised(error)),
    }
}

#[inline]
fn hash_unless_parts(object: &Object<'_>) -> Result<Option<u64>, BadPosition> {
    if object.is_exact_instance_of::<Parts>() { Ok(None) } else { hash_of(object).map(Some) }
}

impl Store {
    pub fn new(max_bytes: usize) -> Self {
        Self {
            nodes: HashTable::new(),
            next_serial: 0,
            bytes: 0,
            max_bytes: max_bytes.max(LEAST_BYTES),
            position_size: SizeEstimate::default(),
            name_size: SizeEstimate::default(),
            recent_names: std::iter::repeat_with(|| None).take(RECENT_NAMES).collect(),
            places: FxHashMap::default(),
            colliding: Vec::new(),
            spare_edges: Vec::new(),
        }
    }

    /// Adds the position that the user has asked about, or finds it if it is already stored.
    pub fn add_root(&mut self, rules: &Rules, object: &Object<'_>) -> PyResult<Position> {
        self.make_room_if_full();
        let position = self.position_of(rules, object).map_err(|fault| {
            fault.into_error(rules, &format!("the position is {}", shown(object)))
        })?;
        self.position_size.update(object.py())?;
        Ok(position)
    }

    /// Calls the user's `moves` function on the position of `node`, and stores the result as the node's edges.
    pub fn add_edges(&mut self, py: Python<'_>, rules: &Rules, node: &Node) -> PyResult<()> {
        self.make_room_if_full();
        self.places.clear();
        self.colliding.clear();
        let object = node.object.bind(py);
        let bytes_before = self.bytes;
        let mut edges = std::mem::take(&mut self.spare_edges);
        let mut items = rules.call_moves(object)?.fuse();
        let mut batch = SmallVec::<[_; MOVES_PER_BATCH]>::new();
        loop {
            for item in items.by_ref().take(MOVES_PER_BATCH) {
                let given = rules.read_move(object, &item?)?;
                let hash = hash_unless_parts(&given.result)
                    .map_err(|fault| fault.in_move(rules, object, &given.result))?;
                batch.push((given, hash));
            }
            if batch.is_empty() {
                break;
            }
            self.prefetch(py, batch.iter().filter_map(|&(_, hash)| hash));
            for (given, hash) in batch.drain(..) {
                let edge = self.new_edge(rules, object, given, hash, &edges)?;
                edges.push(edge);
            }
            // In a long list of moves, update the estimated size of a position after every batch. The new positions may
            // be larger than earlier ones, and the memory check below needs an accurate size before the list ends.
            if edges.len() > MOVES_PER_BATCH {
                self.position_size.update(py)?;
            }
            if self.bytes - bytes_before > self.max_bytes {
                return Err(PyMemoryError::new_err(format!(
                    "moves({}) gave more moves than fit in the memory cap; \
                     check that it does not yield moves for ever, or raise the cap",
                    shown(object)
                )));
            }
        }
        self.position_size.update(py)?;
        self.name_size.update(py)?;
        self.sort_colliding_ids(py, &mut edges)?;
        *node.edges() = Some(edges.drain(..).collect());
        self.spare_edges = edges;
        Ok(())
    }

    /// Prefetches the nodes that have these `hashes`, and their Python objects. A lookup spends most of its time on
    /// CPU cache misses, and this short loop lets the misses overlap.
    #[inline]
    fn prefetch(&self, py: Python<'_>, hashes: impl Iterator<Item = u64>) {
        for hash in hashes {
            if let Some((_, part)) = self.nodes.find(hash, |_| true) {
                std::hint::black_box(part.object.bind(py).get_type_ptr());
            }
        }
    }

    /// Builds the edge for the move `given`. `earlier` holds the edges already built for the other moves of `position`.
    ///
    /// `hash` is the hash of the position after the move, or `None` if that position is a `Parts`.
    #[inline]
    fn new_edge(
        &mut self,
        rules: &Rules,
        position: &Object<'_>,
        given: GivenMove<'_>,
        hash: Option<u64>,
        earlier: &[Edge],
    ) -> PyResult<Edge> {
        let GivenMove { name, result, points, moves_again } = given;
        let to = match hash {
            Some(hash) => self.part_with_hash(&result, hash).map(Position::One),
            None => self.position_of(rules, &result),
        };
        let to = to.map_err(|fault| fault.in_move(rules, position, &result))?;
        let name_id = self.new_name_id(position, &name, earlier)?;
        let name = self.intern_name(name, name_id)?;
        self.bytes += size_of::<Edge>();
        if let Position::Other(parts) = &to {
            self.bytes += size_of_val(&**parts);
        }
        Ok(Edge { name, name_id, to, points, moves_again })
    }

    #[inline]
    fn position_of(&mut self, rules: &Rules, object: &Object<'_>) -> Result<Position, BadPosition> {
        let Ok(parts) = object.cast_exact::<Parts>() else {
            return Ok(Position::One(self.part_of(object)?));
        };
        if rules.kind != Kind::Impartial {
            return Err(BadPosition::PartsOfAPartisanGame);
        }
        let objects = parts.get().positions.bind(object.py());
        objects.iter_borrowed().map(|part| self.part_of(&part)).collect()
    }

    #[inline]
    fn part_of(&mut self, object: &Object<'_>) -> Result<Part, BadPosition> {
        self.part_with_hash(object, hash_of(object)?)
    }

    /// Finds or creates the node for `object`. All equal objects share one node.
    #[inline]
    fn part_with_hash(&mut self, object: &Object<'_>, hash: u64) -> Result<Part, BadPosition> {
        for (its_hash, part) in self.nodes.iter_hash(hash) {
            if *its_hash == hash
                && (object.is(&part.object)
                    || object.eq(&part.object).map_err(BadPosition::Raised)?)
            {
                return Ok(part.clone());
            }
        }

        // Reject an iterator as a position. A generator, for example, is hashable, but it would be empty the second
        // time that the user's functions read it.
        if object.is_instance_of::<PyIterator>() {
            return Err(BadPosition::Iterator);
        }
        if object.is_exact_instance_of::<Parts>() {
            return Err(BadPosition::NestedParts);
        }
        let part = Part(Arc::new(Node {
            object: object.clone().unbind(),
            serial: self.next_serial,
            bytes: BYTES_PER_NODE + self.position_size.count(object),
            outcome: OnceLock::new(),
            side: OnceLock::new(),
            value: OnceLock::new(),
            grundy: OnceLock::new(),
            edges: Mutex::new(None),
        }));
        self.next_serial += 1;
        self.bytes += part.bytes;
        self.nodes.insert_unique(hash, (hash, part.clone()), |&(hash, _)| hash);
        Ok(part)
    }

    /// Returns a name id for the move called `name`. The id starts as the hash of `name`. If one of the `earlier` moves
    /// already has that id, this tries `id + 1`, and so on.
    #[inline]
    fn new_name_id(
        &mut self,
        position: &Object<'_>,
        name: &Object<'_>,
        earlier: &[Edge],
    ) -> PyResult<u32> {
        let found = || format!("moves({}) gave the name {}", shown(position), shown(name));
        let mut id = match name.hash() {
            Ok(hash) => mixed(hash) as u32,
            Err(error) if error.is_instance_of::<PyTypeError>(name.py()) => {
                let fix = "name a move with a str, a number or a tuple";
                return Err(PyTypeError::new_err(format!(
                    "{}, which cannot be hashed; {fix}",
                    found()
                )));
            }
            Err(error) => return Err(error),
        };
        loop {
            match self.places.entry(id) {
                Entry::Vacant(free) => {
                    free.insert(earlier.len());
                    return Ok(id);
                }
                Entry::Occupied(place) if name.eq(&earlier[*place.get()].name)? => {
                    let fix = "give each move of a position a name of its own";
                    return Err(PyValueError::new_err(format!("{} twice; {fix}", found())));
                }
                // Different names can have the same hash, as -1 and -2 do in Python. Try the next id.
                Entry::Occupied(place) => {
                    self.colliding.extend([*place.get(), earlier.len()]);
                    id = id.wrapping_add(1);
                }
            }
        }
    }

    /// Reassigns the name ids that collided. This sorts the colliding moves by `repr(name)`, and then hands their ids
    /// back out in ascending order.
    ///
    /// This makes the ids independent of the order in which the user's `moves` function lists the moves. After an
    /// eviction, `moves` is called again and may use another order, but each move still gets the same id.
    fn sort_colliding_ids(&mut self, py: Python<'_>, edges: &mut [Edge]) -> PyResult<()> {
        self.colliding.sort_unstable();
        self.colliding.dedup();
        let mut ids = Vec::new();
        let mut by_text = Vec::new();
        for &place in &self.colliding {
            ids.push(edges[place].name_id);
            by_text.push((edges[place].name.bind(py).repr()?.to_string(), place));
        }
        ids.sort_unstable();
        by_text.sort_unstable();
        for (id, (_, place)) in ids.into_iter().zip(by_text) {
            edges[place].name_id = id;
        }
        Ok(())
    }

    /// Interns `name`: returns an equal name from the cache if there is one, and otherwise caches and returns `name`.
    #[inline]
    fn intern_name(&mut self, name: Object<'_>, id: u32) -> PyResult<Py<PyAny>> {
        let slot = &mut self.recent_names[id as usize % RECENT_NAMES];
        if let Some((kept_id, kept)) = slot.as_ref() {
            let kept = kept.bind(name.py());
            // The types have to match too, because 1 and True are equal but are different names.
            if kept.is(&name)
                || *kept_id == id && kept.get_type_ptr() == name.get_type_ptr() && kept.eq(&name)?
            {
                return Ok(kept.clone().unbind());
            }
        }
        self.bytes += self.name_size.count(&name);
        *slot = Some((id, name.clone().unbind()));
        Ok(name.unbind())
    }

    fn make_room_if_full(&mut self) {
        if self.bytes <= self.max_bytes {
            return;
        }
        let mut nodes = self.take_nodes();
        nodes.sort_unstable_by_key(|(_, part)| std::cmp::Reverse(part.serial));
        self.bytes = 0;
        for (hash, part) in nodes {
            // Keep the newest nodes that have a saved value, up to half of the store's capacity. The user's next calls
            // to the solver can often be answered from those values.
            let is_answered = part.value.get().is_some() || part.grundy.get().is_some();
            if is_answered && self.bytes < self.max_bytes / 2 {
                self.bytes += part.bytes;
            } else if Arc::strong_count(&part.0) == 1 {
                continue;
            }
            self.nodes.insert_unique(hash, (hash, part), |&(hash, _)| hash);
        }
    }

    /// Removes and returns all nodes, with their edges cleared.
    fn take_nodes(&mut self) -> Vec<(u64, Part)> {
        let mut nodes: Vec<_> = self.nodes.drain().collect();
        // Reading and freeing the nodes is several times as fast in address order.
        nodes.sort_unstable_by_key(|(_, part)| Arc::as_ptr(&part.0));
        for (_, part) in &nodes {
            *part.edges() = None;
        }
        nodes
    }
}

/// Clears the edges before the nodes are dropped. Otherwise reference cycles would leak, and freeing a long chain of
/// nodes would recurse deeply.
impl Drop for Store {
    fn drop(&mut self) {
        self.take_nodes();
    }
}

impl BadPosition {
    /// Builds the exception to raise when `moves(position)` returns the bad position `result`.
    #[cold]
    fn in_move(self, rules: &Rules, position: &Object<'_>, result: &Object<'_>) -> PyErr {
        self.into_error(
            rules,
            &format!("moves({}) gave the position {}", shown(position), shown(result)),
        )
    }

    /// Builds the exception. Its message starts with `found`, which describes the bad object.
    #[cold]
    fn into_error(self, rules: &Rules, found: &str) -> PyErr {
        let fault = match self {
            Self::Raised(error) => return error,
            Self::Unhashable if rules.kind == Kind::Impartial => format!(
                "which cannot be hashed; {WHAT_TO_USE}. For independent parts, use Parts(a, b)"
            ),
            Self::Unhashable => format!("which cannot be hashed; {WHAT_TO_USE}"),
            Self::Iterator => "which can be read only once; put tuple(...) around it".into(),
            Self::PartsOfAPartisanGame => "but Parts needs impartial=True".into(),
            Self::NestedParts => "which has Parts inside Parts; write Parts(*inner, other)".into(),
        };
        PyTypeError::new_err(format!("{found}, {fault}"))
    }
}
