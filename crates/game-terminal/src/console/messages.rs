//! Messages on standard error.

use std::fmt::Display;
use std::io::Write;

use game_shell::text::{BOLD, WARNING, paint};

pub fn warn(message: impl Display) {
    tell(format!("{}: {message}", paint(WARNING, "warning")));
}

pub fn note(message: impl Display) {
    tell(format!("{}: {message}", paint(BOLD, "note")));
}

/// Writes a line to standard error. A failed write is ignored, since there is nowhere to report it.
pub fn tell(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}
