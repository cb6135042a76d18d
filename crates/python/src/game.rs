//! The Python rules as a `Game`.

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

/// The share of the memory cap for the store. The search has the rest.
pub const STORE_SHARE: f64 = 1.0 / 3.0;
const MOVE_LISTS_PER_SIGNAL_CHECK: u32 = 1024;

/// The reason why a `Game` method cannot return a result and has to abort the search.
pub enum Stop {
    Raised(PyErr),
    /// An outcome does not fit in a `Score`.
    WideOutcome,
}

/// Aborts the search by unwinding with a [`Stop`]. Returning a placeholder result instead could lead to a wrong answer.
pub trait Exit: Send + Sync {
    fn stop(&self, stop: Stop) -> !;
}

pub struct PythonGame {
    pub rules: Arc<Rules>,
    /// The functions that read and write a position, if the game is run as a program.
    pub position_text: Option<Py<PyAny>>,
    store: Mutex<Store>,
    exit: Box<dyn Exit>,
    move_lists: AtomicU32,
}

/// A move in one of the parts of a position.
#[derive(Clone, Copy, Eq)]
pub struct Move {
    pub part: u32,
    /// The move's index among the part's edges.
    place: u32,
    name_id: u32,
}

/// Moves with the same name compare equal across positions, so that move ordering can learn which names are often good.
impl PartialEq for Move {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.part == other.part && self.name_id == other.name_id
    }
}

impl PythonGame {
    /// A game that keeps at most `store_bytes` of positions and moves.
    pub fn new(rules: Arc<Rules>, store_bytes: usize, exit: Box<dyn Exit>) -> Self {
        let store = Mutex::new(Store::new(store_bytes));
        Self { rules, position_text: None, store, exit, move_lists: AtomicU32::new(0) }
    }

    /// Runs `work` while attached to the Python interpreter. An exception aborts the search.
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

    /// Calls `read` with the moves of a part, generating them if necessary. `read` must not call the rules.
    #[inline]
    pub fn with_edges<T>(&self, part: &Part, read: impl FnOnce(&[Edge]) -> T) -> T {
        loop {
            if let Some(edges) = &*part.edges() {
                return read(edges);
            }
            self.in_python(|py| self.store().add_edges(py, &self.rules, part));
        }
    }

    /// Like [`with_edges`](Self::with_edges), but for the edge of one move.
    #[inline]
    fn with_edge<T>(&self, position: &Position, mv: Move, read: impl FnOnce(&Edge) -> T) -> T {
        let part = &position[mv.part as usize];
        let result = self.with_edges(part, |edges| {
            // After an eviction the moves are generated again, possibly in another order, so the index may be out of date.
            let has_the_name = |edge: &&Edge| edge.name_id == mv.name_id;
            let in_its_place = edges.get(mv.place as usize).filter(has_the_name);
            in_its_place.or_else(|| edges.iter().find(has_the_name)).map(read)
        });
        result.unwrap_or_else(|| {
            self.in_python(|py| {
                Err(PyValueError::new_err(format!(
                    "moves({}) gave other moves when it was called again; {ONLY_THE_POSITION}",
                    shown(part.object.bind(py))
                )))
            })
        })
    }

    /// The name of a move, as `moves` gave it.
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

    /// The outcome in 64 bits.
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

    /// Returns the same step as [`play`](Game::play), together with the move's points in 64 bits.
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
        // Drop finished parts. Otherwise positions would keep growing in a game where each move splits off a finished part.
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

    /// Checks for Ctrl-C periodically. Python handles signals only while it runs, and a search of cached positions never calls it.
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
            // Skip finished parts: the search counts replies even after a move that ends the game, but the user's `moves` need
            // not handle a finished position. Also skip a part that equals an earlier one, since it has the same moves.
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

    /// The order of the parts does not matter.
    #[inline]
    fn key(&self, position: &Position) -> Position {
        position.clone().sorted()
    }

    fn win(&self) -> Option<Score> {
        self.rules.win
    }

    /// Counts the Python objects but not the nodes. The position's key already counts the nodes, and counting them twice would
    /// halve the memory available to a long game. The objects are counted because they may be large, and some searches hold no key.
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

    /// Gives the search the values saved by earlier queries. Those that `series` found without a search are not in its table.
    #[inline]
    fn bounds(&self, position: &Position) -> Bounds {
        position.known_value().map_or(Bounds::ANY, Bounds::exact)
    }
}
