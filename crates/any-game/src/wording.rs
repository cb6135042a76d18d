//! Rewords errors in a game's rules in terms of the protocol. The default messages name Rust methods, which mean
//! nothing to the author of a rules program.

use game_cli::Fault;
use search::Error;

const ONLY_THE_POSITION: &str = "a reply may depend on nothing but its position";

pub fn word(fault: &Fault) -> String {
    match fault {
        Fault::Search(error) => word_error(error),
        // A broken promise normally means a wrong key or search hint. A rules program supplies neither, so the only
        // possible cause is a reply that changed.
        Fault::BrokenPromise { .. } => word_error(&Error::Contradiction),
        Fault::OrderChanges => {
            "the moves of a position come in another order each time; sort them".into()
        }
        Fault::Strategy(error) => format!(
            "{error}\n  = help: it names moves by their place, so the rules have to list them in the same order in every run"
        ),
        // The remaining errors are about move names, and their default messages do not mention Rust.
        _ => fault.to_string(),
    }
}

fn word_error(error: &Error<()>) -> String {
    match error {
        Error::Cycle => "a position comes back, but the rules do not say `repeats`".into(),
        Error::TooDeep => {
            "a line of play is too long for the memory cap; raise --memory, or if positions \
                           come back, use the default algorithm and have the rules say `repeats`"
                .into()
        }
        Error::ScoreOutOfRange => "the points of one game add up to more than ±10^9".into(),
        Error::NoMoves => {
            "a position has neither moves nor an outcome; end the game, or offer a pass".into()
        }
        Error::HasPoints => {
            "a game that `repeats` is only won, drawn or lost, with no `points`".into()
        }
        Error::NotImpartial => "this needs rules that say `impartial`".into(),
        Error::Contradiction | Error::BrokenPromise(_) => {
            format!("two results for one position disagree; {ONLY_THE_POSITION}")
        }
        // The remaining errors are about limits, and their default messages do not mention Rust.
        _ => error.to_string(),
    }
}
