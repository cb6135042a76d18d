//! [`Fault`], which describes a mistake that the commands found in a user's game.

use std::fmt;

use game_shell::names::NameFault;
use game_shell::notation::SHARED_NAME;
use game_shell::text::clipped;
use search::{Error, FaultKind, StrategyError};

/// A mistake in a game's implementation. `Display` formats it for a programmer who wrote the game in Rust.
///
/// If the rules are written in another language, supply your own [`wording`](crate::Needs::wording) function to format
/// the message. The message need not describe the positions involved, because the commands draw those below it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// A search or a check ended in this error.
    Search(Error<()>),
    /// A check found that `Game::key` or a hint (an optional method that speeds up the search) violates its contract.
    /// The documentation of `search::Game` states each contract.
    BrokenPromise {
        /// The contract that was violated.
        kind: FaultKind,
        /// The name of the move involved. `None` if no move is involved, or if the move is illegal.
        move_name: Option<String>,
    },
    /// `Game::moves` returned the moves of one position in different orders on different calls.
    OrderChanges,
    /// Two different moves of one position both have this name.
    SharedName(String),
    /// A move has a name that the commands could not parse if a user typed it.
    BadName(String, NameFault),
    /// `Notation::read_move` parses the name of one move as a different move.
    MisreadName {
        /// The name that was parsed.
        name: String,
        /// The name of the move that `read_move` returned.
        taken_for: String,
    },
    /// The `verify` command rejected a strategy (a proof that the `prove` command wrote). One possible cause is that
    /// the game lists its moves in a different order from one run to the next.
    Strategy(StrategyError),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Search(error) => write!(f, "{error}"),
            Self::BrokenPromise { kind, move_name } => write!(
                f,
                "`Game::{}` breaks its promise, so answers could be wrong: {}",
                kind.method().unwrap_or_default(),
                kind.sentence(None, move_name.as_ref().map(|name| clipped(name, 20)).as_deref())
            ),
            Self::OrderChanges => write!(
                f,
                "`Game::moves` gives its moves in another order each time, as a `HashSet` does; sort them"
            ),
            Self::SharedName(name) => write!(f, "`{}`: {SHARED_NAME}", clipped(name, 20)),
            Self::BadName(name, fault) => write!(f, "{}", fault.sentence(name)),
            Self::MisreadName { name, taken_for } => write!(
                f,
                "the move `{}` cannot be typed back, since `Notation::read_move` takes it for `{}`",
                clipped(name, 40),
                clipped(taken_for, 40)
            ),
            Self::Strategy(error) => write!(
                f,
                "{error}\n  = help: a strategy identifies a move by its index in the list of moves, so `Game::moves` \
                 has to use the same order in every run; iterating over a `HashSet` does not give a fixed order"
            ),
        }
    }
}
