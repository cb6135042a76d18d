//! Checks a certificate. The README is the specification, and proves each lemma.
//!
//! **This library is internal.** The program uses it, and so does `prove`, to find out which cases an existing
//! certificate is about before writing over it.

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
