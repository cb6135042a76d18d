//! Checks a certificate. The README is the specification, and proves each lemma.
//!
//! **This library is internal.** It serves the program, and lets `prove` see what a certificate that is in its way is about.

mod bytes;
mod certificate;
mod claim;
mod grid;
mod input;
mod stake_claim;
#[cfg(test)]
mod tests;
mod tic4;
mod triangle_war;

pub use certificate::{Game, Proved, Summary, check, load};
pub use input::{compare, compare_options};
