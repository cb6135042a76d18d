//! The ways in which a solution fails.

use std::fmt;
use std::process::ExitStatus;

use super::process::{MAX_OUTPUT, Run};

/// Two runs fail in the same way if their verdicts are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    WrongAnswer,
    Whitespace,
    TimeLimit,
    Crash(ExitStatus),
    NoOutput,
    TooMuchOutput,
}

impl Verdict {
    /// `None` if the run passed.
    pub fn of(run: &Run, expected: &str) -> Option<Self> {
        let output = String::from_utf8_lossy(&run.output);
        let unspaced = |text: &str| text.split_whitespace().collect::<String>();
        Some(match () {
            () if run.output.len() > MAX_OUTPUT => Self::TooMuchOutput,
            () if run.timed_out => Self::TimeLimit,
            () if !run.status.success() => Self::Crash(run.status),
            () if lines(&output) == lines(expected) => return None,
            () if output.trim().is_empty() => Self::NoOutput,
            () if unspaced(&output) == unspaced(expected) => Self::Whitespace,
            () => Self::WrongAnswer,
        })
    }
}

/// The lines that are compared: judges forgive CRLF, and blank lines at the end.
pub(super) fn lines(text: &str) -> Vec<&str> {
    text.trim_end_matches(['\r', '\n']).lines().collect()
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongAnswer => write!(f, "wrong answer"),
            Self::Whitespace => write!(f, "only whitespace differs"),
            Self::TimeLimit => write!(f, "time limit"),
            Self::Crash(status) => write!(f, "crash, {status}"),
            Self::NoOutput => write!(f, "no output"),
            Self::TooMuchOutput => write!(f, "too much output (over {} MiB)", MAX_OUTPUT >> 20),
        }
    }
}
