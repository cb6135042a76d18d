//! Rewrites error messages for the author of a rules program. The default messages name Rust methods, which mean
//! nothing to that author. These messages name the fields of the JSON protocol instead.

use game_cli::Fault;
use search::Error;

const ONLY_THE_POSITION: &str = "a reply must depend only on its position";

pub fn word(fault: &Fault) -> String {
    match fault {
        Fault::Search(error) => word_error(error),
        // `BrokenPromise` normally means that a game written in Rust has a wrong key or a wrong search hint. A rules
        // program supplies neither keys nor hints, so here the only possible cause is that its reply for some position
        // changed.
        Fault::BrokenPromise { .. } => word_error(&Error::Contradiction),
        Fault::OrderChanges => {
            "the moves of a position come in a different order each time; sort them".into()
        }
        Fault::Strategy(error) => format!(
            "{error}\n  = help: a strategy identifies a move by its index in the list of moves, so the rules have to list the moves in the same order in every run"
        ),
        // The only other errors that a rules program can cause are about move names. Their default messages do not
        // mention Rust.
        _ => fault.to_string(),
    }
}

fn word_error(error: &Error<()>) -> String {
    match error {
        Error::Cycle => "a position repeats, but the rules do not say `repeats`".into(),
        Error::TooDeep => {
            "a line of play is too long for the memory cap; raise --memory, or if positions \
                           come back, use the default algorithm and have the rules say `repeats`"
                .into()
        }
        Error::ScoreOutOfRange => "the points of one game add up to more than ±10^9".into(),
        Error::NoMoves => {
            "a position has neither moves nor an outcome; end the game, or add a pass move".into()
        }
        Error::HasPoints => {
            "in a game that `repeats`, moves cannot have `points`, and all wins must have the same outcome".into()
        }
        Error::NotImpartial => "the rules have to say `impartial` for this command".into(),
        Error::Contradiction | Error::BrokenPromise(_) => {
            format!("two results for one position disagree; {ONLY_THE_POSITION}")
        }
        // The only other errors that a rules program can cause are about limits, such as memory. Their default messages
        // do not mention Rust.
        _ => error.to_string(),
    }
}
