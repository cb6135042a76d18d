//! Checks a certificate: a file that proves a solver's answers. The README specifies the format and proves each lemma.
//!
//! **This library is internal.** Besides the `proof-check` program, the solvers' `prove` command uses it, to find
//! out which cases an existing certificate covers before overwriting that file.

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
