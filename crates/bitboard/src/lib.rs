//! Sets of cells, rectangular grids and their symmetries.
//!
//! **This crate is internal.** Its API may change in any release.

mod bits;
mod grid;
mod symmetry;

pub use bits::Bits;
pub use grid::Grid;
pub use symmetry::{Permutation, Symmetries};
