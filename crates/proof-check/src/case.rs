//! One case of a certificate, as each game reads it.

use crate::claim::{Claim, Rules};

/// A case in words. It is shown only once its claims are proved.
#[derive(Default)]
pub struct Proved {
    /// The game, the mover and the board.
    pub position: String,
    /// What is proved.
    pub statement: String,
    /// The judge's line.
    pub answer: String,
    /// The case as the judge's input has it.
    pub input: String,
    /// Does the case begin a new block?
    pub follows_gap: bool,
    /// Where in the file its statement begins.
    pub start: usize,
}

/// A case, and the claims that together amount to its answer.
pub struct Case<R: Rules> {
    pub rules: R,
    pub claims: Vec<Claim<R::Position>>,
    pub words: Proved,
}
