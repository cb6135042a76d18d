//! Implements `Notation` for a game written in Python. The command line uses this trait to print and parse moves and
//! positions.

use game_kit::Notation;
use pyo3::exceptions::{PyException, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use search::Game;

use crate::game::{Move, PythonGame};
use crate::parts::Parts;
use crate::position::{Part, Position};
use crate::rules::{Ending, Side};
use crate::wording::shown;

impl PythonGame {
    /// Converts `position` back to a Python object: the user's own object, or a `Parts` of several such objects.
    fn object_of<'py>(py: Python<'py>, position: &Position) -> PyResult<Bound<'py, PyAny>> {
        if let [part] = &position[..] {
            return Ok(part.object.bind(py).clone());
        }
        let objects = PyTuple::new(py, position.iter().map(|part| part.object.bind(py)))?;
        Ok(Bound::new(py, Parts::new(objects.unbind()))?.into_any())
    }

    fn draw_part(&self, py: Python<'_>, part: &Part) -> PyResult<String> {
        let object = part.object.bind(py);
        let Some(draw) = &self.rules.draw else { return Ok(object.str()?.to_string()) };
        let drawing = draw.bind(py).call1((object,))?;
        if !drawing.is_instance_of::<PyString>() {
            let found = format!("draw({}) returned {}", shown(object), shown(&drawing));
            return Err(PyTypeError::new_err(format!("{found}; return the board as one str")));
        }
        Ok(drawing.to_string().trim_end_matches('\n').into())
    }
}

impl Notation for PythonGame {
    fn move_name(&self, position: &Position, mv: Move) -> String {
        self.in_python(|py| {
            let name = self.name_of(py, position, mv).into_bound(py).str()?;
            if position.len() == 1 {
                return Ok(name.to_string());
            }
            Ok(format!("{name} in {}", position[mv.part as usize].object.bind(py).str()?))
        })
    }

    fn draw(&self, position: &Position) -> String {
        let parts: Vec<String> =
            self.in_python(|py| position.iter().map(|part| self.draw_part(py, part)).collect());
        let has_lines = parts.iter().any(|part| part.contains('\n'));
        parts.join(if has_lines { "\n+\n" } else { " + " }) + "\n"
    }

    fn read_position(&self, text: &str) -> Option<Result<Position, String>> {
        let position_text = self.position_text.as_ref()?;
        Some(self.in_python(|py| {
            let object = position_text.bind(py).call_method1("read", (text,));
            match object.and_then(|object| self.position_of(&object)) {
                Ok(position) => Ok(Ok(position)),
                Err(error) if error.is_instance_of::<PyException>(py) => {
                    Ok(Err(error.value(py).str()?.to_string()))
                }
                Err(error) => Err(error),
            }
        }))
    }

    fn write_position(&self, position: &Position) -> Option<String> {
        let position_text = self.position_text.as_ref()?;
        self.in_python(|py| {
            let object = Self::object_of(py, position)?;
            position_text.bind(py).call_method1("write", (object,))?.extract()
        })
    }

    fn players(&self) -> [&str; 2] {
        let Ending::Utility(players) = &self.rules.ending else { return ["A", "B"] };
        let minimizer = players.minimizer_name.get().map_or("the other player", String::as_str);
        [&players.maximizer_name, minimizer]
    }

    fn to_move(&self, position: &Position) -> usize {
        let Ending::Utility(players) = &self.rules.ending else { return 0 };
        self.learn_minimizer_name(position);
        usize::from(self.side(players, &position[0]) == Side::Minimizer)
    }
}

impl PythonGame {
    /// Finds out the name of the minimizing player. This plays moves from `start` until the user's `turn` function
    /// returns a player other than the maximizer. `Players::call_turn` saves that player's name as a side effect.
    ///
    /// The user passes only the maximizer's name, so `turn` is the only source of the other name.
    fn learn_minimizer_name(&self, start: &Position) {
        /// Limits the loop below, because in a game with cycles one player might keep the turn for ever.
        const MOST_MOVES: usize = 1000;

        let Ending::Utility(players) = &self.rules.ending else { return };
        let mut position = start.clone();
        for _ in 0..MOST_MOVES {
            if players.minimizer_name.get().is_some() {
                return;
            }
            let options: Vec<_> =
                self.moves(&position).iter().map(|&mv| self.play(&position, mv)).collect();
            let Some(first) = options.into_iter().next() else { return };
            position = first.into_position();
        }
    }
}
