//! The compiled half of the Python package `any_game`. This crate implements `Game` for rules that are Python
//! functions.
//!
//! **This crate is internal.** Only the Python package, which the README describes, is stable.
#![cfg(feature = "module")]

// The modules are grouped in layers. A module depends only on the groups above it.
mod numbers;
mod parts;
mod sizes;
mod stack;
mod wording;

mod rules;

mod position;

mod store;

mod game;

mod notation;
mod series;
mod wide;

mod solver;

mod program;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<parts::Parts>()?;
    module.add_class::<solver::Solver>()?;
    module.add_function(wrap_pyfunction!(program::run_program, module)?)
}
