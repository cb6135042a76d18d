//! `Parts`, a position that is a sum of independent games.

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple};

/// Parts(a, b, ...) is a position of an impartial game that splits into independent parts.
///
/// Each move is made in one part and changes no other part, so the solver can solve each part separately. Parts() with
/// no arguments is a finished game.
#[pyclass(frozen, module = "any_game")]
pub struct Parts {
    pub positions: Py<PyTuple>,
}

#[pymethods]
impl Parts {
    #[new]
    #[pyo3(signature = (*positions))]
    pub fn new(positions: Py<PyTuple>) -> Self {
        Self { positions }
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.positions.bind(py).try_iter()
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.positions.bind(py).eq(&other.positions)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.positions.bind(py).hash()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let mut texts = Vec::new();
        for position in self.positions.bind(py) {
            texts.push(position.repr()?.to_string());
        }
        Ok(format!("Parts({})", texts.join(", ")))
    }
}
