//! A *case* is one position in a certificate, together with the answer that the certificate gives for it.

use crate::claim::{Claim, Rules};

/// A description of a case for the user. It is reported only after the case's proof has been checked.
#[derive(Default)]
pub struct Proved {
    /// The name of the game and the position, formatted for display.
    pub position: String,
    /// A sentence that says what has been proved.
    pub statement: String,
    /// The answer, as a line in the judge's output format.
    pub answer: String,
    /// The position, in the judge's input format.
    pub input: String,
    /// Whether the case starts a new block of Triangle War games, so that a blank line precedes its answer.
    pub follows_gap: bool,
    /// The byte offset in the certificate at which the case's position is stored.
    pub start: usize,
}

/// A case that has been read but not yet checked. Its answer is correct if all its `claims` are true.
pub struct Case<R: Rules> {
    pub rules: R,
    pub claims: Vec<Claim<R::Position>>,
    pub description: Proved,
}
