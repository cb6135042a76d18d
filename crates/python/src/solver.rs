//! The Python class `Solver`. The doc comments on the class and on its Python methods become their docstrings.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, TryLockError};
use std::time::Duration;

use bytesize::ByteSize;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit};
use search::{Bounds, Budget, Error, Game};

use crate::game::{Exit, Move, PythonGame, STORE_SHARE, Stop};
use crate::numbers::whole_number;
use crate::position::Position;
use crate::rules::{Arguments, Kind, Rules};
use crate::series;
use crate::stack;
use crate::wide::WideValues;
use crate::wording::{NEEDS_IMPARTIAL, shown, word_error};

type Object<'py> = Bound<'py, PyAny>;
type Answer<T> = Result<T, Error<Move>>;

const DEFAULT_MEMORY: usize = 1 << 30;

pyo3::import_exception!(any_game, Unproven);

/// Proves the values and best moves of one game, and caches what it has proved.
///
/// A position is any hashable value. If the players have different moves, the position must include whose turn it is.
/// A value is always for the player to move: what that player gains from here on, minus what the other player gains.
///
/// moves(position) yields (name, next_position) for each move. An optional third item is the points that the move
/// scores. An optional fourth item is True if the same player moves again.
///
/// outcome(position) returns None while the game goes on. Once the game is over, it returns the result for the player
/// to move. If you give no outcome function, the player who cannot move loses.
///
/// win: the value of a win. Pass it to speed up the search if the game has no points, and always ends in a win, a draw
///     or a loss. Every value is then win, 0 or -win.
/// impartial: pass True if both players have the same moves, and the player who cannot move loses. The position after
///     a move may then be a Parts object, which lists independent parts.
/// repeats: pass True if positions can repeat. Endless play then counts as a draw.
/// utility, turn, maximizer: an alternative to outcome. turn(position) returns the player to move. utility(position)
///     returns None while the game goes on, and then the result for the player named by maximizer.
/// draw: a function that returns a position as text. The explain method uses it.
/// memory: the memory cap, as a number of bytes or as text such as "64MiB". The default is 1 GiB.
/// time_limit: the maximum number of seconds for each call. A call that reaches this limit raises Unproven.
/// node_limit: the maximum number of positions that each call visits. A call that reaches this limit raises Unproven.
#[pyclass(frozen, module = "any_game")]
pub struct Solver {
    pub rules: Arc<Rules>,
    state: Mutex<State>,
}

struct State {
    search: search::Solver<PythonGame>,
    /// The fallback solver for 64-bit values. It is created the first time that a move's points, an outcome or a value
    /// is beyond ±10⁹.
    wide: Option<WideValues>,
    search_bytes: usize,
    /// The time and node limits, which restart on each call from Python.
    budget: Budget,
}

/// Two functions that compute the same result for a position, such as its value or its best move. `by_search` uses the
/// normal search. `in_64_bits` is an optional fallback for values beyond ±10⁹.
struct Question<T> {
    by_search: fn(&mut search::Solver<PythonGame>, &Position) -> Answer<T>,
    in_64_bits: Option<WideMethod<T>>,
}

type WideMethod<T> = fn(&mut WideValues, &PythonGame, &Position, &Budget) -> Answer<T>;

/// Aborts a search by unwinding the stack up to [`catching`].
struct ToTheCaller;

impl Exit for ToTheCaller {
    fn stop(&self, stop: Stop) -> ! {
        resume_unwind(Box::new(stop))
    }
}

/// Runs `work`. If the game aborts it by unwinding with a [`Stop`], returns that `Stop` as the error. Other panics
/// propagate.
fn catching<T>(work: impl FnOnce() -> T) -> Result<T, Stop> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|cause| match cause.downcast::<Stop>() {
        Ok(stop) => *stop,
        Err(panic) => resume_unwind(panic),
    })
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (
        moves, outcome=None, *, win=None, impartial=false, repeats=false, utility=None, turn=None, maximizer=None,
        draw=None, memory=None, time_limit=None, node_limit=None
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new<'py>(
        moves: Object<'py>,
        outcome: Option<Object<'py>>,
        win: Option<Object<'py>>,
        impartial: bool,
        repeats: bool,
        utility: Option<Object<'py>>,
        turn: Option<Object<'py>>,
        maximizer: Option<Object<'py>>,
        draw: Option<Object<'py>>,
        memory: Option<Object<'py>>,
        time_limit: Option<f64>,
        node_limit: Option<Object<'py>>,
    ) -> PyResult<Self> {
        let arguments =
            Arguments { moves, outcome, utility, turn, maximizer, draw, win, impartial, repeats };
        let rules = Arc::new(Rules::new(arguments)?);
        let memory = memory.map_or(Ok(DEFAULT_MEMORY), |memory| read_memory(&memory))?;
        let budget = read_budget(time_limit, node_limit)?;

        let store_bytes = (memory as f64 * STORE_SHARE) as usize;
        let search_bytes = memory - store_bytes;
        let game = PythonGame::new(rules.clone(), store_bytes, Box::new(ToTheCaller));
        let search = search::Solver::builder(game).memory(search_bytes).unchecked().build();
        Ok(Self { rules, state: Mutex::new(State { search, wide: None, search_bytes, budget }) })
    }

    /// Returns the value for the player to move, excluding points that were scored earlier.
    fn value(&self, position: &Object<'_>) -> PyResult<i64> {
        let question = Question {
            by_search: |search, root| series::value(search, root).map(i64::from),
            in_64_bits: Some(WideValues::value),
        };
        self.ask(position, &question, |_, _, value| Ok(value))
    }

    /// Returns the name of a best move, or None if the game is over. If several moves are equally good, returns the one
    /// that moves() lists first.
    ///
    /// If the position is a Parts with several parts, the move is returned as the pair (part, name).
    fn best_move(&self, position: &Object<'_>) -> PyResult<Option<Py<PyAny>>> {
        let question = Question {
            by_search: |search, root| Ok(search.solve(root)?.best_move),
            in_64_bits: Some(WideValues::best_move),
        };
        self.ask(position, &question, |game, root, best| {
            best.map(|mv| move_object(position.py(), game, root, mv)).transpose()
        })
    }

    /// Returns a dict that maps each move's name to the move's value for the player who makes it. That value includes
    /// the points that the move scores.
    fn analyze<'py>(&self, position: &Object<'py>) -> PyResult<Bound<'py, PyDict>> {
        let question = Question {
            by_search: |search, root| {
                let worths = search.analyze(root)?.moves;
                Ok(worths.into_iter().map(|(mv, worth)| (mv, worth.into())).collect())
            },
            in_64_bits: Some(WideValues::analyze),
        };
        self.ask(position, &question, |game, root, worths| {
            let by_name = PyDict::new(position.py());
            for (mv, worth) in worths {
                by_name.set_item(move_object(position.py(), game, root, mv)?, worth)?;
            }
            Ok(by_name)
        })
    }

    /// Returns a line of best play from this position to the end of the game, as a list of move names. Both players
    /// always choose the move that best_move returns.
    ///
    /// If best play never ends, the list stops when a position repeats.
    fn best_line(&self, position: &Object<'_>) -> PyResult<Vec<Py<PyAny>>> {
        let question = Question {
            by_search: search::Solver::best_line,
            in_64_bits: Some(WideValues::best_line),
        };
        self.ask(position, &question, |game, root, line| {
            let mut now = root.clone();
            let mut names = Vec::new();
            for mv in line {
                names.push(move_object(position.py(), game, &now, mv)?);
                now = game.play(&now, mv).into_position();
            }
            Ok(names)
        })
    }

    /// Returns the Grundy value of a position of an impartial game: the size of the equivalent Nim heap.
    fn grundy(&self, position: &Object<'_>) -> PyResult<u32> {
        if self.rules.kind != Kind::Impartial {
            return Err(PyValueError::new_err(NEEDS_IMPARTIAL));
        }
        let question = Question { by_search: series::grundy_value, in_64_bits: None };
        self.ask(position, &question, |_, _, value| Ok(value)).map_err(|error| {
            if !error.is_instance_of::<Unproven>(position.py()) {
                return error;
            }
            // Raise a new exception with the bounds 0 and infinity. The bounds in the original exception only describe
            // who wins, and say nothing about the Grundy value.
            let message = format!(
                "from the position {}: a limit on time, nodes or memory was reached before the Grundy value was proven",
                shown(position)
            );
            Unproven::new_err((message, 0, f64::INFINITY, None::<u32>))
        })
    }

    /// Returns a readable report. It shows the position, the value of each move, the result in words, and a sequence of
    /// best moves for both players.
    fn explain(&self, position: &Object<'_>) -> PyResult<String> {
        let question = Question { by_search: game_kit::explain, in_64_bits: None };
        self.ask(position, &question, |_, _, text| Ok(text))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.rules.traverse(&visit)
    }
}

impl Solver {
    /// Runs one of the functions in `question` on the position `object`. Then calls `convert` to turn that function's
    /// result into the value to return to Python.
    fn ask<T, U>(
        &self,
        object: &Object<'_>,
        question: &Question<T>,
        convert: impl FnOnce(&PythonGame, &Position, T) -> PyResult<U>,
    ) -> PyResult<U> {
        let mut state = self.state.try_lock().map_err(|error| {
            PyRuntimeError::new_err(match error {
                TryLockError::WouldBlock => {
                    "this Solver is in the middle of a call; \
                     other threads, and your game's own functions, must use a separate Solver"
                }
                TryLockError::Poisoned(_) => {
                    "an earlier call has failed inside this Solver; make a new one"
                }
            })
        })?;
        let root = state.search.game().position_of(object)?;
        stack::searching(object.py(), || {
            let result = catching(|| {
                let answer = state.answer(&root, question);
                let game = state.search.game();
                match answer {
                    Ok(answer) => convert(game, &root, answer),
                    Err(error) => {
                        Err(exception(object, game, &root, error, question.in_64_bits.is_some())?)
                    }
                }
            });
            result.unwrap_or_else(|stop| {
                // Unwinding interrupted the search, so its state may be inconsistent. The game's cache of positions
                // and moves is still valid.
                state.search.clear();
                Err(match stop {
                    Stop::Raised(error) => error,
                    Stop::WideOutcome => {
                        PyValueError::new_err(word_error(&Error::ScoreOutOfRange, ""))
                    }
                })
            })
        })
    }
}

/// Clears the search before the fields are dropped, so that the search no longer refers to any position. The game's
/// cache then holds the last reference to each position. The cache frees the positions in order of memory address,
/// which is much faster than freeing them in an arbitrary order.
impl Drop for State {
    fn drop(&mut self) {
        self.search.clear();
    }
}

impl State {
    fn answer<T>(&mut self, root: &Position, question: &Question<T>) -> Answer<T> {
        self.budget.restart();
        self.search.set_budget(self.budget.clone());
        let Some(in_64_bits) = question.in_64_bits else {
            return (question.by_search)(&mut self.search, root);
        };
        if self.wide.is_none() {
            match catching(|| (question.by_search)(&mut self.search, root)) {
                Ok(Err(Error::ScoreOutOfRange)) | Err(Stop::WideOutcome) => self.search.clear(),
                Ok(answer) => return answer,
                Err(stop) => ToTheCaller.stop(stop),
            }
        }
        let wide = self.wide.get_or_insert_with(|| WideValues::new(self.search_bytes));
        in_64_bits(wide, self.search.game(), root, &self.budget)
    }
}

/// Returns the Python object for a move: its name, or the pair `(part, name)` if the position has several parts.
fn move_object(
    py: Python<'_>,
    game: &PythonGame,
    position: &Position,
    mv: Move,
) -> PyResult<Py<PyAny>> {
    let name = game.name_of(py, position, mv);
    if position.len() == 1 {
        return Ok(name);
    }
    (&position[mv.part as usize].object, name).into_py_any(py)
}

/// Converts a search `error` to a Python exception. `object` is the position that the user asked about, and
/// `takes_64_bits` is true if the query has a 64-bit fallback.
fn exception(
    object: &Object<'_>,
    game: &PythonGame,
    root: &Position,
    error: Error<Move>,
    takes_64_bits: bool,
) -> PyResult<PyErr> {
    let py = object.py();
    let cause = match error {
        Error::ScoreOutOfRange if takes_64_bits => "a sum of points does not fit in 64 bits".into(),
        Error::Unproven(_) => "a limit was reached before the result was proven".into(),
        _ => word_error(&error.clone().map_move(drop), "memory"),
    };
    let message = format!("from the position {}: {cause}", shown(object));
    let (mut range, best_move) = match error {
        Error::Unproven(so_far) => (so_far.range, so_far.best_move),
        Error::TooDeep | Error::TooManyPositions => (Bounds::ANY, None),
        Error::OutOfMemory => return Ok(PyMemoryError::new_err(message)),
        _ => return Ok(PyValueError::new_err(message)),
    };
    if let Some(win) = game.win() {
        range = range.intersect(Bounds::new(-win, win));
    }
    let best_move = best_move.map(|mv| move_object(py, game, root, mv)).transpose()?;
    let lower = range
        .lower()
        .map_or_else(|| f64::NEG_INFINITY.into_py_any(py), |end| end.into_py_any(py))?;
    let upper =
        range.upper().map_or_else(|| f64::INFINITY.into_py_any(py), |end| end.into_py_any(py))?;
    Ok(Unproven::new_err((format!("{message}; the value is {range}"), lower, upper, best_move)))
}

fn read_memory(memory: &Object<'_>) -> PyResult<usize> {
    let what = format!("memory is {}", shown(memory));
    let wanted = "give a number of bytes, or text such as \"64MiB\"";
    let bytes = if memory.is_instance_of::<PyString>() {
        memory.to_string().parse::<ByteSize>().ok().map(|size| size.as_u64())
    } else {
        u64::try_from(whole_number(memory).map_err(|fault| fault.into_error(&what, wanted))?).ok()
    };
    let bytes = bytes.and_then(|bytes| usize::try_from(bytes).ok());
    bytes.ok_or_else(|| PyValueError::new_err(format!("{what}; {wanted}")))
}

fn read_budget(time_limit: Option<f64>, node_limit: Option<Object<'_>>) -> PyResult<Budget> {
    let mut budget = Budget::unlimited();
    if let Some(seconds) = time_limit {
        let time = Duration::try_from_secs_f64(seconds).map_err(|_| {
            PyValueError::new_err(format!(
                "time_limit is {seconds}; give a number of seconds, or None"
            ))
        })?;
        budget = budget.time(time).slow_nodes();
    }
    if let Some(nodes) = node_limit {
        let what = format!("node_limit is {}", shown(&nodes));
        let wanted = "give a number of positions, or None";
        let nodes = whole_number(&nodes).map_err(|fault| fault.into_error(&what, wanted))?;
        let nodes =
            u64::try_from(nodes).map_err(|_| PyValueError::new_err(format!("{what}; {wanted}")))?;
        budget = budget.nodes(nodes);
    }
    // One call from Python may run several searches. The limits apply to all of them together.
    Ok(budget.pooled())
}
