//! Writes certificates: files that prove the solver's answers to the independent checker `proof-check`. The checker's
//! README specifies the format.
//!
//! This module does not have to be trusted. It asks the solver which moves to put in the proof, and the checker
//! verifies every step.

mod claim;
mod file;
mod output;
mod proved;
mod prover;

pub use claim::{Certify, Claim, ClaimOf, FLOOR, Lemma, OVER, REPLIES, Spared};
pub use file::{Certificate, MAGIC};
