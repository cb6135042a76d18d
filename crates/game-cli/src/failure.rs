//! How a run ends.

use std::io;
use std::process::ExitCode;

use game_kit::text::{BAD, paint};
use judge::InputError;

use crate::console::tell;

/// The exit status of a command that ran to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Done = 0,
    Invalid = 1,
    Unproven = 3,
    FaultFound = 4,
    /// What a shell reports for a program that Ctrl-C ended.
    Interrupted = 130,
}

/// Why a command stopped early.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{0}")]
    Input(#[from] InputError),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("{0}")]
    System(String),
    #[error("{}", search::Error::<()>::Contradiction)]
    Contradiction,
    /// A case of a user's game whose moves are not legal.
    #[error("{0}")]
    Illegal(String),
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Arguments(#[from] clap::Error),
}

impl<M> From<search::Error<M>> for Failure {
    fn from(error: search::Error<M>) -> Self {
        Self::System(match error {
            search::Error::Contradiction => return Self::Contradiction,
            search::Error::OutOfMemory => {
                "the system refused more memory; set a lower cap with --memory".into()
            }
            other => other.to_string(),
        })
    }
}

impl Failure {
    /// The cause, if this is the fault of one case, after which the next can be read.
    pub fn illegality(&self) -> Option<String> {
        match self {
            Self::Input(fault) => fault.illegality(),
            Self::Illegal(cause) => Some(cause.clone()),
            _ => None,
        }
    }

    pub fn tell(&self) {
        tell(format!("{}: {self}", paint(BAD, "error")));
    }
}

pub(crate) type Outcome = Result<Status, Failure>;

/// Reports a failure, if there is one.
pub(crate) fn exit_code(outcome: Outcome) -> ExitCode {
    let status = match outcome {
        Ok(status) => status as u8,
        // The reader has all that it wants, as with `| head -1`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => 0,
        Err(Failure::Arguments(error)) => match error.print() {
            Err(cause) if !error.use_stderr() => return exit_code(Err(cause.into())),
            _ => error.exit_code() as u8,
        },
        Err(Failure::Input(fault)) => {
            tell(fault.render());
            1
        }
        Err(failure) => {
            failure.tell();
            if matches!(failure, Failure::Usage(_)) { 2 } else { 1 }
        }
    };
    ExitCode::from(status)
}
