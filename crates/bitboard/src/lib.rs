//! Bitboards for rectangular boards: sets of cells, cell numbering, and rotations and reflections.
//!
//! **This crate is internal.** Its API may change in any release.

mod bits;
mod grid;
mod symmetry;
mod word;

pub use bits::Bits;
pub use grid::Grid;
pub use symmetry::{Permutation, Symmetries};
pub use word::Word;
