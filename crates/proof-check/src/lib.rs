//! Checks a certificate: a file that proves a solver's answers. The README specifies the format, and shows why each
//! kind of proof step is sound.
//!
//! **This library is internal.** It is used by the `proof-check` program, and by the solvers' `prove` command. Before
//! `prove` overwrites an existing certificate, it uses this library to find out which cases that certificate covers.

mod bytes;
mod case;
mod certificate;
mod claim;
mod grid;
mod input;
mod stake_claim;
#[cfg(test)]
mod tests;
mod tic4;
mod triangle_war;

pub use case::Proved;
pub use certificate::{Game, Summary, check, load};
pub use input::{compare, compare_options};
