//! Identifies a user's game, so that work stored for one game is never applied to another.
//!
//! There are three kinds of stored work:
//!
//! - A *journal* is a file from which a solve can resume.
//! - A *job* is a piece of a solve that is handed to another process.
//! - A *table* holds the values of positions.
//!
//! Stored work identifies its game by three things:
//!
//! - The values of the game's command-line options.
//! - The *fingerprint*, which is a hash of some sample playthroughs.
//! - The *build*, which is a hash of the executable.

use std::hash::{BuildHasher, Hasher, RandomState};
use std::sync::LazyLock;

use clap::ArgMatches;
use fnv::FnvHasher;
use game_shell::erased::{Position, Rules};
use game_shell::situation::legal_moves;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use rustc_hash::FxBuildHasher;

// Stored files contain the result of `fingerprint`. Do not change the next two constants or that function, because
// existing files would no longer match their game.
const SAMPLE_GAMES: usize = 32;
const MOST_MOVES: usize = 200;

/// A random identifier that is unique to this run. It replaces [`BUILD`] when a hash of the executable would not
/// identify the rules, for example because the rules are in another program.
pub(crate) static RUN: LazyLock<String> =
    LazyLock::new(|| format!("+{:016x}", RandomState::new().hash_one(0)));

/// The build identifier: a hash of the executable. Falls back to [`RUN`] if the executable cannot be read.
pub(crate) static BUILD: LazyLock<String> = LazyLock::new(|| {
    let program = std::env::current_exe().and_then(std::fs::read);
    program.map_or_else(|_| RUN.clone(), |bytes| format!("+{:016x}", FxBuildHasher.hash_one(bytes)))
});

/// Percent-encodes `text`. The result needs no quoting in a shell. It also contains none of the characters that
/// separate the fields of a job's text, such as `/` and `:`.
pub(crate) fn escaped(text: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    utf8_percent_encode(text, ESCAPED).to_string()
}

pub(crate) fn unescaped(word: &str) -> String {
    percent_decode_str(word).decode_utf8_lossy().into_owned()
}

/// Encodes the values of the game's own command-line options, including defaults, as one string without spaces. For
/// example, `rows=6,heaps=3=5=7` means that `rows` is 6 and `heaps` is the list 3, 5, 7.
pub(crate) fn options_word(own: &clap::Command, options: &ArgMatches) -> String {
    let words = own.get_arguments().filter_map(|option| {
        let values = options
            .get_raw(option.get_id().as_str())?
            .map(|value| escaped(&value.to_string_lossy()));
        Some(values.fold(escaped(option.get_id().as_str()), |word, value| word + "=" + &value))
    });
    words.collect::<Vec<_>>().join(",")
}

/// Parses the output of [`options_word`].
///
/// This makes each stored value the default of its option, and then parses an empty command line. The alternative is to
/// rebuild the original command line, but that would need special cases for flags and lists.
pub(crate) fn read_options(own: clap::Command, word: &str) -> Option<ArgMatches> {
    let mut own = own.ignore_errors(true);
    for option in word.split_terminator(',') {
        let mut parts = option.split('=').map(unescaped);
        let id =
            parts.next().filter(|id| own.get_arguments().any(|option| option.get_id() == id))?;
        own = own.mut_arg(id, |option| option.required(false).default_values(parts));
    }
    own.try_get_matches_from(["work"]).ok()
}

/// Makes some sample playthroughs from `start`, and hashes their moves, points and outcomes. The caller must already
/// have added the starting position to `hasher`.
///
/// The result changes with the starting position, and with most changes to the rules, the move names or the move
/// order. It does not depend on the game's keys or hints.
pub(crate) fn fingerprint(game: &Rules, start: &Position, mut hasher: FnvHasher) -> u64 {
    for _ in 0..SAMPLE_GAMES {
        let mut position = start.clone();
        for _ in 0..MOST_MOVES {
            let moves = legal_moves(game, &position);
            hasher.write(
                format!("{} {};", moves.len(), game.outcome(&position).unwrap_or(0)).as_bytes(),
            );
            // Use the hash so far as the random number that picks the next move.
            let Some(&mv) = moves.get((hasher.finish() >> 32) as usize % moves.len().max(1)) else {
                break;
            };
            let step = game.play(&position, mv);
            hasher.write(
                format!(
                    "{} {} {};",
                    game.move_name(&position, mv),
                    step.points(),
                    step.moves_again()
                )
                .as_bytes(),
            );
            position = step.into_position();
        }
    }
    hasher.finish()
}
