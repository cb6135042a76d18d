//! Writes certificates. The README of `proof-check` is the format's specification.
//!
//! Nothing here has to be trusted: it asks the solver which move to claim, and the checker does the rest.

mod claim;
mod file;
mod output;
mod proved;
mod prover;

pub use claim::{Certify, Claim, ClaimOf, FLOOR, Lemma, OVER, REPLIES, Spared};
pub use file::{Certificate, MAGIC};
