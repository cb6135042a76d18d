//! The faults that the commands find in a user's game, as data.

use std::fmt;

use game_shell::names::NameFault;
use game_shell::notation::SHARED_NAME;
use game_shell::text::clipped;
use search::{Error, FaultKind, StrategyError};

/// A fault of a game. `Display` words it for someone who wrote the game in Rust.
///
/// For other users, give a [`wording`](crate::Needs::wording) of your own. The commands draw the positions below it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// A search or a check ended in this error.
    Search(Error<()>),
    /// A check found that the key or a hint breaks its promise.
    BrokenPromise {
        /// What is wrong.
        kind: FaultKind,
        /// The name of the move that is at fault, if there is one and it is legal.
        move_name: Option<String>,
    },
    /// The moves of one position come in another order each time.
    OrderChanges,
    /// Two moves of one position have this name.
    SharedName(String),
    /// A move has a name that could not be typed back.
    BadName(String, NameFault),
    /// The game reads the name of one move as another move.
    MisreadName {
        /// The name that was read.
        name: String,
        /// The name of the move that it was taken for.
        taken_for: String,
    },
    /// `verify` refused a strategy. One cause is an order of moves that changes from run to run.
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
                "{error}\n  = help: it names moves by their place, so `Game::moves` has to keep its order \
                 from run to run, which a `HashSet` does not"
            ),
        }
    }
}
