//! Rewords the solver's error messages for Python users, who do not know its Rust API.

use game_cli::Fault;
use pyo3::prelude::*;
use search::Error;

const MOST_CHARACTERS: usize = 200;

pub const ONLY_THE_POSITION: &str =
    "the results of your functions must depend only on the position";
pub const SORT_THEM: &str = "if the moves come from a set, sort them";
pub const NEEDS_IMPARTIAL: &str = "Grundy values need impartial=True";

/// Returns the `repr` of `object`, truncated to [`MOST_CHARACTERS`].
pub fn shown(object: &Bound<'_, PyAny>) -> String {
    let text = object.repr().map_or_else(|_| "<no repr>".into(), |text| text.to_string());
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

/// Returns the message for a `Fault`, which is a mistake that a command has found in the user's game.
pub fn word_fault(fault: &Fault) -> String {
    match fault {
        Fault::Search(error) => word_error(error, "--memory"),
        // `BrokenPromise` normally means that `Game::key` or one of the optional `Game` methods is wrong. The user
        // writes none of those methods in Python. So the only possible cause is that the user's functions returned
        // inconsistent results.
        Fault::BrokenPromise { .. } => word_error(&Error::Contradiction, "--memory"),
        Fault::OrderChanges => {
            format!("moves() lists the same moves in a different order each time; {SORT_THEM}")
        }
        Fault::Strategy(error) => format!(
            "{error}\n  = help: a strategy identifies moves by their index, so moves() has to give them in the same order in every run; {SORT_THEM}"
        ),
        // The remaining faults are about move names, and their messages mention nothing specific to Rust.
        _ => fault.to_string(),
    }
}

/// Returns the message for a search error. `memory` is the name of the option or argument that sets the memory cap.
pub fn word_error(error: &Error<()>, memory: &str) -> String {
    match error {
        Error::Cycle => {
            "a position can repeat; if endless play is a draw, pass repeats=True".into()
        }
        Error::TooDeep => format!(
            "a line of play is too long for the memory cap; raise {memory}, or check whether a position can repeat"
        ),
        Error::TooManyPositions => format!(
            "the reachable positions do not fit in the memory cap; raise {memory}, or start from a later position"
        ),
        Error::OutOfMemory => format!("the system refused more memory; lower {memory}"),
        Error::ScoreOutOfRange => {
            "a score or a value is beyond ±10**9, which is the limit for run() and \
             Solver.explain(); the other methods of Solver support 64-bit values"
                .into()
        }
        Error::NoMoves => "a position has neither moves nor an outcome; \
             return an outcome there, or add a move that passes the turn"
            .into(),
        Error::HasPoints => "with repeats=True, moves cannot score points, \
             and every win must have the same outcome"
            .into(),
        Error::NotImpartial => NEEDS_IMPARTIAL.into(),
        Error::Contradiction | Error::BrokenPromise(_) => {
            format!("two results for one position disagree; {ONLY_THE_POSITION}")
        }
        Error::TreeTooLarge => "the tree has too many nodes; draw fewer levels".into(),
        // The remaining errors are about limits, and their messages mention nothing specific to Rust.
        _ => error.to_string(),
    }
}
