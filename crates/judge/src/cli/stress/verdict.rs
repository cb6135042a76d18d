//! The ways in which a solution fails.

use std::fmt;
use std::process::ExitStatus;

use game_terminal::process::{Limit, Run};

/// The reason that a run failed. When `stress` shrinks a failing test, it treats two runs as the same failure if their
/// verdicts are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    WrongAnswer,
    Whitespace,
    TimeLimit,
    Crash(ExitStatus),
    NoOutput,
    TooMuchOutput,
    /// The answers are right, but the exit status is not 0.
    BadStatus(ExitStatus),
    /// The answers are right, but the solution kept running until it was killed.
    NoExit,
}

impl Verdict {
    /// Judges `run` against the `expected` output. Returns `None` if the run passed.
    pub fn of(run: &Run, expected: &str, ignores_spaces: bool) -> Option<Self> {
        let output = String::from_utf8_lossy(&run.output);
        let unspaced = |text: &str| text.split_whitespace().collect::<String>();
        let is_right = unspaced(&output) == unspaced(expected);
        let has_answered = is_right && !expected.is_empty();
        Some(match run.stop {
            Some(Limit::Output) => Self::TooMuchOutput,
            Some(_) if has_answered && run.was_silent_at_the_end => Self::NoExit,
            Some(_) => Self::TimeLimit,
            None if !run.status.success() && has_answered && run.status.code().is_some() => {
                Self::BadStatus(run.status)
            }
            None if !run.status.success() => Self::Crash(run.status),
            None if lines(&output) == lines(expected) || ignores_spaces && is_right => return None,
            None if is_right => Self::Whitespace,
            None if output.trim().is_empty() => Self::NoOutput,
            None => Self::WrongAnswer,
        })
    }
}

/// Splits output into lines for comparison. Like an online judge, this treats CRLF as LF and ignores trailing empty
/// lines.
pub(super) fn lines(text: &str) -> Vec<&str> {
    text.trim_end_matches(['\r', '\n']).lines().collect()
}

/// Returns the non-blank lines of `text`, with exactly one space between words.
pub(super) fn words(text: &str) -> Vec<String> {
    let tidy = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    text.lines().map(tidy).filter(|line| !line.is_empty()).collect()
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongAnswer => write!(f, "wrong answer"),
            Self::Whitespace => write!(f, "only whitespace differs"),
            Self::TimeLimit => write!(f, "time limit"),
            Self::Crash(status) => write!(f, "crash, {status}"),
            Self::NoOutput => write!(f, "no output"),
            Self::TooMuchOutput => write!(f, "too much output"),
            Self::BadStatus(status) => write!(f, "right answers, but {status}"),
            Self::NoExit => write!(f, "right answers, but no exit"),
        }
    }
}
