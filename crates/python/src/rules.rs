//! Calls the Python functions that define the user's game, and validates their arguments and results.

use std::sync::OnceLock;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList, PyTuple};
use pyo3::{PyTraverseError, PyVisit};
use search::{MAX_SCORE, Score};

use crate::numbers::whole_number;
use crate::wording::shown;

type Object<'py> = Bound<'py, PyAny>;

const FORM_OF_A_MOVE: &str =
    "give (name, position), (name, position, points) or (name, position, points, moves_again)";

/// The arguments of Python's `Solver(...)` that define the game, before validation.
pub struct Arguments<'py> {
    pub moves: Object<'py>,
    pub outcome: Option<Object<'py>>,
    pub utility: Option<Object<'py>>,
    pub turn: Option<Object<'py>>,
    pub maximizer: Option<Object<'py>>,
    pub draw: Option<Object<'py>>,
    pub win: Option<Object<'py>>,
    pub impartial: bool,
    pub repeats: bool,
}

/// The validated definition of a game.
pub struct Rules {
    moves: Py<PyAny>,
    pub ending: Ending,
    pub draw: Option<Py<PyAny>>,
    pub win: Option<Score>,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Plain,
    Impartial,
    Repeats,
}

/// The way in which the rules detect and score a finished game.
pub enum Ending {
    /// The player who cannot move loses.
    NoMoves,
    /// The user's `outcome` function, which returns the result for the player to move.
    Outcome(Py<PyAny>),
    Utility(Players),
}

/// The functions of a game that is defined as in a minimax textbook, with a maximizing and a minimizing player. `turn`
/// returns the player to move, and `utility` returns the result of a finished game for the maximizer.
pub struct Players {
    utility: Py<PyAny>,
    turn: Py<PyAny>,
    maximizer: Py<PyAny>,
    /// The minimizing player. This is set the first time that `turn` returns a player other than the maximizer.
    minimizer: OnceLock<Py<PyAny>>,
    /// The names of the two players as text.
    pub maximizer_name: String,
    pub minimizer_name: OnceLock<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Maximizer,
    Minimizer,
}

/// One move that the user's `moves` function returned.
pub struct GivenMove<'py> {
    pub name: Object<'py>,
    /// The position after the move.
    pub result: Object<'py>,
    pub points: i64,
    pub moves_again: bool,
}

fn function(name: &str, object: Object<'_>) -> PyResult<Py<PyAny>> {
    if !object.is_callable() {
        let found = shown(&object);
        return Err(PyTypeError::new_err(format!(
            "{name} has to be a function of the position, but it is {found}"
        )));
    }
    Ok(object.unbind())
}

impl Rules {
    pub fn new(given: Arguments<'_>) -> PyResult<Self> {
        let kind = match (given.impartial, given.repeats) {
            (false, false) => Kind::Plain,
            (true, false) => Kind::Impartial,
            (false, true) => Kind::Repeats,
            (true, true) => {
                return Err(PyValueError::new_err("give impartial=True or repeats=True, not both"));
            }
        };
        let ending = match (given.outcome, given.utility, given.turn, given.maximizer) {
            (None, None, None, None) => Ending::NoMoves,
            (Some(outcome), None, None, None) => Ending::Outcome(function("outcome", outcome)?),
            (None, Some(_), Some(_), Some(_)) if kind == Kind::Impartial => {
                return Err(PyValueError::new_err(
                    "an impartial game does not tell its players apart; leave out utility, turn and maximizer",
                ));
            }
            (None, Some(utility), Some(turn), Some(maximizer)) => Ending::Utility(Players {
                utility: function("utility", utility)?,
                turn: function("turn", turn)?,
                maximizer_name: maximizer.str()?.to_string(),
                maximizer: maximizer.unbind(),
                minimizer: OnceLock::new(),
                minimizer_name: OnceLock::new(),
            }),
            _ => {
                return Err(PyTypeError::new_err(
                    "give utility, turn and maximizer together, in place of outcome",
                ));
            }
        };
        let win = match given.win {
            Some(win) => Some(read_win(&win)?),
            None => (kind == Kind::Impartial || matches!(ending, Ending::NoMoves)).then_some(1),
        };
        let moves = function("moves", given.moves)?;
        let draw = given.draw.map(|draw| function("draw", draw)).transpose()?;
        Ok(Self { moves, ending, draw, win, kind })
    }

    /// Tells Python's garbage collector about the references to the user's functions, so that it can free reference
    /// cycles. The functions often form a cycle with the solver, for example when they are methods of an object that
    /// owns the solver.
    pub fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.moves)?;
        visit.call(&self.draw)?;
        match &self.ending {
            Ending::NoMoves => Ok(()),
            Ending::Outcome(outcome) => visit.call(outcome),
            Ending::Utility(players) => {
                visit.call(&players.utility)?;
                visit.call(&players.turn)
            }
        }
    }

    /// Returns the outcome for a player who cannot move, in a game where that player loses.
    pub fn loss(&self) -> i64 {
        -i64::from(self.win.unwrap_or(1))
    }

    /// Calls the user's `moves` function. Pass each item of the result to [`read_move`](Self::read_move).
    pub fn call_moves<'py>(&self, position: &Object<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let moves = self.moves.bind(position.py()).call1((position,))?;
        let refusal = |fix: &str| {
            let call = format!("moves({}) returned {}", shown(position), shown(&moves));
            PyTypeError::new_err(format!("{call}; {fix}"))
        };
        // Reject a dict. Iterating over it yields only its keys, and a key such as (row, column) would be mistaken for
        // the pair (name, position).
        if moves.is_instance_of::<PyDict>() {
            return Err(refusal("return its .items()"));
        }
        // Reject an iterator that other code also holds a reference to, such as a generator saved by `@cache`. The next
        // call to `moves` would return the same iterator, already exhausted. The position would then seem to have no
        // moves, and would look like a loss.
        #[expect(deprecated, reason = "what replaces it needs `unsafe`")]
        let is_kept_elsewhere = moves.get_refcnt() > 1;
        if is_kept_elsewhere && moves.is_instance_of::<PyIterator>() {
            return Err(refusal(
                "this iterator can be read only once, but other code (such as @cache) keeps it; return a list",
            ));
        }
        match moves.try_iter() {
            Err(error) if error.is_instance_of::<PyTypeError>(position.py()) => {
                Err(refusal("yield (name, position) for each move, or return a list of those"))
            }
            iterator => iterator,
        }
    }

    /// Validates and unpacks one `item` of the result of `moves(position)`.
    #[inline]
    pub fn read_move<'py>(
        &self,
        position: &Object<'py>,
        item: &Object<'py>,
    ) -> PyResult<GivenMove<'py>> {
        let found = || format!("moves({}) gave {}", shown(position), shown(item));
        let malformed = || PyTypeError::new_err(format!("{}; {FORM_OF_A_MOVE}", found()));
        let from_list;
        let fields = match item.cast::<PyTuple>() {
            Ok(fields) => fields,
            Err(_) => {
                from_list = item.cast::<PyList>().map_err(|_| malformed())?.to_tuple();
                &from_list
            }
        };
        let count = fields.len();
        if !(2..=4).contains(&count) {
            return Err(malformed());
        }
        let name = fields.get_item(0)?;
        let result = fields.get_item(1)?;
        let mut given = GivenMove { name, result, points: 0, moves_again: false };
        if count == 2 {
            return Ok(given);
        }

        let points = fields.get_item(2)?;
        given.points = whole_number(&points).map_err(|fault| {
            let what = format!("{}, whose points are {}", found(), shown(&points));
            fault.into_error(&what, "give the points as an int")
        })?;
        if count == 4 {
            given.moves_again = match whole_number(&fields.get_item(3)?) {
                Ok(0) => false,
                Ok(1) => true,
                _ => {
                    let fix = "the fourth item has to be True if the same player moves again, or else False";
                    return Err(PyTypeError::new_err(format!("{}; {fix}", found())));
                }
            };
        }
        let fault = match self.ending {
            Ending::Utility(_) if count == 4 => {
                "turn() says who moves next, so leave out the fourth item"
            }
            _ if given.moves_again && self.kind == Kind::Impartial => {
                "in an impartial game a player cannot move twice in a row"
            }
            Ending::NoMoves if given.points != 0 && self.kind == Kind::Plain => {
                "a game with points needs an outcome function, which returns 0 when the game is over"
            }
            _ if given.points != 0 && (self.win.is_some() || self.kind == Kind::Repeats) => {
                "moves cannot score points if you pass win=, impartial=True or repeats=True"
            }
            _ => return Ok(given),
        };
        Err(PyValueError::new_err(format!("{}; {fault}", found())))
    }

    /// Calls the user's `outcome` function. Returns the result for the player to move, or `None` if the game goes on.
    pub fn call_outcome(
        &self,
        outcome: &Py<PyAny>,
        position: &Object<'_>,
    ) -> PyResult<Option<i64>> {
        self.call_for_result("outcome", outcome, position)
    }

    /// Calls the user's `utility` function. Returns the result for the maximizer, or `None` if the game goes on.
    pub fn call_utility(&self, players: &Players, position: &Object<'_>) -> PyResult<Option<i64>> {
        self.call_for_result("utility", &players.utility, position)
    }

    fn call_for_result(
        &self,
        name: &str,
        function: &Py<PyAny>,
        position: &Object<'_>,
    ) -> PyResult<Option<i64>> {
        let returned = function.bind(position.py()).call1((position,))?;
        if returned.is_none() {
            return Ok(None);
        }
        let found = || format!("{name}({}) returned {}", shown(position), shown(&returned));
        let result = whole_number(&returned).map_err(|fault| {
            fault.into_error(&found(), "return None while the game goes on, or else an int")
        })?;
        let fault = match self.win.map(i64::from) {
            Some(win) if self.kind == Kind::Impartial && result != -win => {
                format!("in an impartial game whoever cannot move loses, so return None or -{win}")
            }
            Some(win) if ![-win, 0, win].contains(&result) => {
                format!("win is {win}, so return None, {win}, 0 or -{win}")
            }
            _ => return Ok(Some(result)),
        };
        Err(PyValueError::new_err(format!("{}; {fault}", found())))
    }

    /// Builds the error for a position that has no moves although the game is not over.
    pub fn stuck(&self, position: &Object<'_>) -> PyErr {
        let name = if matches!(self.ending, Ending::Utility(_)) { "utility" } else { "outcome" };
        PyValueError::new_err(format!(
            "moves({}) gave no move, but {name}() returned None there; make {name}() return the result, \
             or add a move that passes the turn",
            shown(position)
        ))
    }
}

fn read_win(win: &Object<'_>) -> PyResult<Score> {
    let what = format!("win is {}", shown(win));
    let wanted = "give the number that stands for a win, from 1 to 10**9";
    match Score::try_from(whole_number(win).map_err(|fault| fault.into_error(&what, wanted))?) {
        Ok(win @ 1..=MAX_SCORE) => Ok(win),
        _ => Err(PyValueError::new_err(format!("{what}; {wanted}"))),
    }
}

impl Players {
    /// Calls the user's `turn` function, and returns the side to move. Fails if `turn` returns `None`, or if it returns
    /// a third player after two different players have been seen.
    pub fn call_turn(&self, position: &Object<'_>) -> PyResult<Side> {
        let py = position.py();
        let player = self.turn.bind(py).call1((position,))?;
        if player.eq(&self.maximizer)? {
            return Ok(Side::Maximizer);
        }
        if self.minimizer.get().is_none() && !player.is_none() {
            let name = player.str()?.to_string();
            self.minimizer_name.get_or_init(|| name);
            self.minimizer.get_or_init(|| player.clone().unbind());
        }
        let mut players = format!("the maximizer is {}", shown(self.maximizer.bind(py)));
        if let Some(minimizer) = self.minimizer.get() {
            if player.eq(minimizer)? {
                return Ok(Side::Minimizer);
            }
            players += &format!(" and the other player is {}", shown(minimizer.bind(py)));
        }
        Err(PyValueError::new_err(format!(
            "turn({}) returned {}, but {players}; always return one of two players, even when the game is over",
            shown(position),
            shown(&player)
        )))
    }
}
