//! A *case* is one position in a certificate, together with the answer that the certificate gives for it.

use crate::claim::{Claim, Rules};

/// A description of a case for the user. The description is shown only after the case's proof has been checked.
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
    /// Whether a blank line is printed before the answer. A Triangle War input may group its games into blocks, and the
    /// output then has a blank line between blocks.
    pub follows_gap: bool,
    /// The byte offset in the certificate at which the case's position is stored.
    pub start: usize,
}

/// A case that has been read but not yet checked. Its answer is correct if all its `claims` are true. Each claim says
/// that one player can achieve at least a certain result.
pub struct Case<R: Rules> {
    pub rules: R,
    pub claims: Vec<Claim<R::Position>>,
    pub description: Proved,
}
