//! Exit statuses, and the errors that stop a command.

use std::io;
use std::process::ExitCode;

use game_shell::report::Stop;
use game_shell::text::{BAD, paint};

use crate::console::tell;

/// The exit status of a command that ran to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    Invalid = 1,
    Unproven = 3,
    FaultFound = 4,
    /// The status that a shell reports for a program killed by Ctrl-C.
    Interrupted = 130,
}

/// Why a command stopped early.
#[derive(thiserror::Error)]
pub enum Failure {
    /// An error in the input. Calling `render` builds the error message.
    ///
    /// `illegal` is `Some(reason)` if the case (one position of the input) is well formed but breaks the game's rules.
    /// After such an error, the next case can still be read.
    #[error("{}", render())]
    Input { render: Box<dyn Fn() -> String + Send>, illegal: Option<String> },
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("{0}")]
    Search(#[from] Stop),
    #[error("{0}")]
    System(String),
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Arguments(#[from] clap::Error),
}

impl std::fmt::Debug for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self}")
    }
}

impl Failure {
    /// If this error is about a case that is well formed but breaks the game's rules, returns the reason. The input can
    /// still be read after such an error.
    pub fn illegality(&self) -> Option<&str> {
        if let Self::Input { illegal, .. } = self { illegal.as_deref() } else { None }
    }

    /// Prints the error on standard error.
    pub fn tell(&self) {
        tell(if let Self::Input { render, .. } = self { render() } else { error_line(self) });
    }
}

pub fn error_line(cause: impl std::fmt::Display) -> String {
    format!("{}: {cause}", paint(BAD, "error"))
}

pub type Outcome = Result<Status, Failure>;

/// Converts a command's outcome to an exit code, and prints the error if there is one.
pub fn exit_code(outcome: Outcome) -> ExitCode {
    let status = match outcome {
        Ok(status) => status as u8,
        // A closed pipe is not an error: the program that reads our output has seen enough, as with `| head -1`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => 0,
        Err(Failure::Arguments(error)) => match error.print() {
            Err(cause) if !error.use_stderr() => return exit_code(Err(cause.into())),
            _ => error.exit_code() as u8,
        },
        Err(failure) => {
            failure.tell();
            if matches!(failure, Failure::Usage(_)) { 2 } else { 1 }
        }
    };
    ExitCode::from(status)
}
