//! Implements `Game` by calling the user's Python functions (the *rules*) and caching their results.
//!
//! A position is a list of independent *parts*. Only a position of an impartial game can have several parts. Each part
//! points to a *node*, which wraps one Python position. A node's *edges* are its cached moves. The nodes are kept in a
//! cache called the *store*.
//!
//! Methods named `wide_…` work with 64-bit scores, which may not fit in a `Score`.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use search::{Bounds, Endless, Game, MAX_SCORE, Moves, Parts, Score, Step};

use crate::position::{Edge, Part, Position};
use crate::rules::{Ending, Kind, Players, Rules, Side};
use crate::stack;
use crate::store::{BYTES_PER_NODE, Store};
use crate::wording::{ONLY_THE_POSITION, shown};

/// The fraction of the memory cap that goes to the store (the cache of Python positions and moves). The search gets the
/// rest.
pub const STORE_SHARE: f64 = 1.0 / 3.0;
const MOVE_LISTS_PER_SIGNAL_CHECK: u32 = 1024;

/// The reason why a `Game` method cannot return a result and has to abort the search.
pub enum Stop {
    /// Python code raised an exception.
    Raised(PyErr),
    /// The outcome of a finished game is outside the range of a `Score`, which is ±`MAX_SCORE`.
    WideOutcome,
}

/// A way to abort the search from inside a `Game` method, by unwinding the stack.
///
/// `Game` methods cannot return errors, and returning a placeholder result could lead to a wrong answer.
pub trait Exit: Send + Sync {
    fn stop(&self, stop: Stop) -> !;
}

pub struct PythonGame {
    pub rules: Arc<Rules>,
    /// The Python `PositionText` object, which parses and formats positions. This is `None` unless the game was started
    /// by the Python function `run`.
    pub position_text: Option<Py<PyAny>>,
    store: Mutex<Store>,
    exit: Box<dyn Exit>,
    /// The number of calls to `moves` so far, which determines when to check for Ctrl-C.
    move_lists: AtomicU32,
}

/// A move in one of the parts of a position.
#[derive(Clone, Copy, Eq)]
pub struct Move {
    pub part: u32,
    /// The move's index in the part's list of edges (its cached moves).
    place: u32,
    /// A hash of the move's name, adjusted if necessary so that no two moves of the part share it.
    name_id: u32,
}

/// Moves with the same name compare equal even in different positions. Move ordering relies on this to learn which
/// moves are often good.
impl PartialEq for Move {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.part == other.part && self.name_id == other.name_id
    }
}

impl PythonGame {
    /// Creates a game whose store caches at most `store_bytes` of positions and moves.
    pub fn new(rules: Arc<Rules>, store_bytes: usize, exit: Box<dyn Exit>) -> Self {
        let store = Mutex::new(Store::new(store_bytes));
        Self { rules, position_text: None, store, exit, move_lists: AtomicU32::new(0) }
    }

    /// Runs `work` with access to the Python interpreter. If `work` returns a Python exception, the search is aborted.
    #[inline]
    pub fn in_python<T>(&self, work: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
        let result = Python::attach(|py| {
            stack::prepare(py)?;
            work(py)
        });
        result.unwrap_or_else(|error| self.exit.stop(Stop::Raised(error)))
    }

    fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn position_of(&self, object: &Bound<'_, PyAny>) -> PyResult<Position> {
        self.store().add_root(&self.rules, object)
    }

    /// Calls `read` with the edges (cached moves) of `part`. If they are not cached yet, this first calls the user's
    /// `moves` function.
    ///
    /// `read` runs while the edges are locked, so it must not call the user's Python functions.
    #[inline]
    pub fn with_edges<T>(&self, part: &Part, read: impl FnOnce(&[Edge]) -> T) -> T {
        loop {
            if let Some(edges) = &*part.edges() {
                return read(edges);
            }
            self.in_python(|py| self.store().add_edges(py, &self.rules, part));
        }
    }

    /// Calls `read` with the edge (the cached data) of the move `mv`. `read` must not call the user's Python functions.
    #[inline]
    fn with_edge<T>(&self, position: &Position, mv: Move, read: impl FnOnce(&Edge) -> T) -> T {
        let part = &position[mv.part as usize];
        let result = self.with_edges(part, |edges| {
            // The index `mv.place` may be out of date. When the store evicts a part's edges, the user's `moves`
            // function is called again, and it may list the moves in another order. In that case, find the edge by
            // `name_id`.
            let has_the_name = |edge: &&Edge| edge.name_id == mv.name_id;
            let in_its_place = edges.get(mv.place as usize).filter(has_the_name);
            in_its_place.or_else(|| edges.iter().find(has_the_name)).map(read)
        });
        result.unwrap_or_else(|| {
            self.in_python(|py| {
                Err(PyValueError::new_err(format!(
                    "moves({}) gave different moves when it was called again; {ONLY_THE_POSITION}",
                    shown(part.object.bind(py))
                )))
            })
        })
    }

    /// Returns the name that the user's `moves` function gave to `mv`.
    pub fn name_of(&self, py: Python<'_>, position: &Position, mv: Move) -> Py<PyAny> {
        self.with_edge(position, mv, |edge| edge.name.clone_ref(py))
    }

    pub fn side(&self, players: &Players, part: &Part) -> Side {
        if let Some(&side) = part.side.get() {
            return side;
        }
        let side = self.in_python(|py| players.call_turn(part.object.bind(py)));
        *part.side.get_or_init(|| side)
    }

    #[inline]
    pub fn outcome_of_part(&self, part: &Part) -> Option<i64> {
        match part.outcome.get() {
            Some(&outcome) => outcome,
            None => {
                let outcome = self.ask_for_outcome(part);
                *part.outcome.get_or_init(|| outcome)
            }
        }
    }

    fn ask_for_outcome(&self, part: &Part) -> Option<i64> {
        let rules = &self.rules;
        let loss_if_stuck = || self.with_edges(part, <[Edge]>::is_empty).then(|| rules.loss());
        match &rules.ending {
            Ending::NoMoves => loss_if_stuck(),
            Ending::Outcome(outcome) => {
                match self.in_python(|py| rules.call_outcome(outcome, part.object.bind(py))) {
                    None if rules.kind == Kind::Impartial => loss_if_stuck(),
                    outcome => outcome,
                }
            }
            Ending::Utility(players) => {
                let utility =
                    self.in_python(|py| rules.call_utility(players, part.object.bind(py)))?;
                Some(if self.side(players, part) == Side::Maximizer { utility } else { -utility })
            }
        }
    }

    /// Returns the outcome of a finished position as a 64-bit number, or `None` if the game goes on.
    #[inline]
    pub fn wide_outcome(&self, position: &Position) -> Option<i64> {
        match &position[..] {
            [part] => self.outcome_of_part(part),
            parts => {
                let is_over = parts.iter().all(|part| self.outcome_of_part(part).is_some());
                is_over.then(|| self.rules.loss())
            }
        }
    }

    /// Plays `mv`. Returns the same `Step` as [`play`](Game::play), and also the move's points as a 64-bit number.
    #[inline]
    pub fn wide_play(&self, position: &Position, mv: Move) -> (Step<Position>, i64) {
        let (mut next, points, mut moves_again) =
            self.with_edge(position, mv, |edge| (edge.to.clone(), edge.points, edge.moves_again));
        if position.len() > 1 {
            let (before, from_here) = position.split_at(mv.part as usize);
            next = before
                .iter()
                .cloned()
                .chain(next.iter().cloned())
                .chain(from_here[1..].iter().cloned())
                .collect();
        }
        // Drop the parts in which play has ended. In some games every move splits off such a part, so the list of parts
        // would otherwise keep growing.
        let is_unfinished = |part: &Part| self.outcome_of_part(part).is_none();
        if next.len() > 1 && !next.iter().all(is_unfinished) {
            next = next.iter().filter(|part| is_unfinished(part)).cloned().collect();
        }
        if let Ending::Utility(players) = &self.rules.ending {
            moves_again = self.side(players, &position[0]) == self.side(players, &next[0]);
        }
        let step = if moves_again { Step::again(next) } else { Step::turn(next) };
        (step.scoring_wide(points), points)
    }

    /// Checks for Ctrl-C once every [`MOVE_LISTS_PER_SIGNAL_CHECK`] calls.
    ///
    /// Python handles signals only while Python code runs. A search that visits only cached positions runs no Python
    /// code, so without this check it could not be interrupted.
    #[inline]
    fn check_signals_now_and_then(&self) {
        let count = self.move_lists.load(Ordering::Relaxed).wrapping_add(1);
        self.move_lists.store(count, Ordering::Relaxed);
        if count.is_multiple_of(MOVE_LISTS_PER_SIGNAL_CHECK) {
            self.in_python(|py| py.check_signals());
        }
    }
}

impl Game for PythonGame {
    type Position = Position;
    type Move = Move;
    type Key = Position;

    #[inline]
    fn outcome(&self, position: &Position) -> Option<Score> {
        let outcome = self.wide_outcome(position)?;
        if outcome.abs() > MAX_SCORE.into() {
            self.exit.stop(Stop::WideOutcome);
        }
        Some(outcome as Score)
    }

    fn moves(&self, position: &Position) -> Moves<Move> {
        self.check_signals_now_and_then();
        let mut moves = Moves::new();
        for (index, part) in position.iter().enumerate() {
            // Skip finished parts, because the user's `moves` function does not have to handle them. They can occur
            // here because move ordering counts the replies to every move, even a move that ends the game.
            //
            // Also skip a part that equals an earlier part, since both have the same moves.
            if self.outcome_of_part(part).is_some() || position[..index].contains(part) {
                continue;
            }
            self.with_edges(part, |edges| {
                let numbered = (0..).zip(edges);
                moves.extend(numbered.map(|(place, edge)| Move {
                    part: index as u32,
                    place,
                    name_id: edge.name_id,
                }));
            });
            if moves.is_empty() {
                return self.in_python(|py| Err(self.rules.stuck(part.object.bind(py))));
            }
        }
        moves
    }

    #[inline]
    fn play(&self, position: &Position, mv: Move) -> Step<Position> {
        let (step, _) = self.wide_play(position, mv);
        step
    }

    /// Sorts the parts, because positions with the same parts in a different order are equivalent.
    #[inline]
    fn key(&self, position: &Position) -> Position {
        position.clone().sorted()
    }

    fn win(&self) -> Option<Score> {
        self.rules.win
    }

    /// Returns the size of the position's Python objects, without the `Node`s that wrap them.
    ///
    /// The size of the position's key already includes both the `Node`s and the objects (see `Hash for Part`).
    ///
    /// - The `Node`s are left out here, because counting them twice would halve the memory available to a long game.
    /// - The objects are counted twice on purpose. They may be large, and some searches store a position but not its
    ///   key.
    #[inline]
    fn heap_bytes(&self, position: &Position) -> Option<usize> {
        Some(position.iter().map(|part| part.bytes - BYTES_PER_NODE + size_of::<Part>()).sum())
    }

    fn endless_play(&self, _: &Position) -> Option<Endless> {
        (self.rules.kind == Kind::Repeats).then_some(Endless::Draw)
    }

    #[inline]
    fn parts(&self, position: &Position) -> Option<Parts<Position>> {
        if self.rules.kind != Kind::Impartial {
            return None;
        }
        let mut parts = Parts::new();
        for part in position.iter() {
            parts.push(Position::One(part.clone()));
        }
        Some(parts)
    }

    /// Returns the exact value if an earlier call to Python's `Solver.value` saved it. The transposition table may not
    /// have that value, because the `series` module finds some values without a search.
    #[inline]
    fn bounds(&self, position: &Position) -> Bounds {
        position.known_value().map_or(Bounds::ANY, Bounds::exact)
    }
}
