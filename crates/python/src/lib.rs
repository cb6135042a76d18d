//! The Rust extension module of the Python package `any_game`. This crate implements `Game` for a game whose rules are
//! written as Python functions.
//!
//! **This crate is internal.** Only the API of the Python package is stable. The README describes that API.
#![cfg(feature = "module")]

// Blank lines divide the modules below into groups. A module depends only on the groups above its own.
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
