//! Runs a user's program, which may hang or misbehave, and kills every process that the program starts.

mod children;
mod launcher;
mod runner;
mod server;
mod standard_input;

use std::ffi::OsStr;

use game_shell::text::visible;
pub(crate) use launcher::run_if_asked;
pub use runner::{Limit, Run, Runner, TimeLimits};
pub use server::Server;

/// Quotes `word` for a shell. Control characters and invalid UTF-8 are written as escape sequences.
pub fn quoted(word: &OsStr) -> String {
    match word.to_str().filter(|&text| visible(text) == text) {
        Some(text) => shlex::try_quote(text).map_or_else(|_| text.into(), String::from),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}
