//! Identifies a user's game in journals, jobs and tables, so that stored work is not applied to a different game.
//!
//! The identity has three parts: the values of the game's options, a *fingerprint* (a hash of some sample games), and
//! the *build* (a hash of the executable).

use std::hash::{BuildHasher, Hasher, RandomState};
use std::sync::LazyLock;

use clap::ArgMatches;
use fnv::FnvHasher;
use game_shell::erased::{Position, Rules};
use game_shell::situation::legal_moves;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use rustc_hash::FxBuildHasher;

// Stored files contain fingerprints. Changing these constants, or anything else in `fingerprint`, would make those
// files unusable.
const SAMPLE_GAMES: usize = 32;
const MOST_MOVES: usize = 200;

/// A random build identifier, unique to this run. It is used when a hash of the executable would not identify the
/// rules.
pub(crate) static RUN: LazyLock<String> =
    LazyLock::new(|| format!("+{:016x}", RandomState::new().hash_one(0)));

/// The build identifier: a hash of the executable. Falls back to [`RUN`] if the executable cannot be read.
pub(crate) static BUILD: LazyLock<String> = LazyLock::new(|| {
    let program = std::env::current_exe().and_then(std::fs::read);
    program.map_or_else(|_| RUN.clone(), |bytes| format!("+{:016x}", FxBuildHasher.hash_one(bytes)))
});

/// Percent-encodes `text`, so that it is safe in a shell word and contains none of the separators in a job, such as
/// `/` and `:`.
pub(crate) fn escaped(text: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    utf8_percent_encode(text, ESCAPED).to_string()
}

pub(crate) fn unescaped(word: &str) -> String {
    percent_decode_str(word).decode_utf8_lossy().into_owned()
}

/// Encodes the values of the game's own options, including defaults, as one word such as `rows=6,heaps=3=5=7`.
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
/// Each value is set as its option's default, and then an empty command line is parsed. Unlike rebuilding the
/// arguments, this treats flags and lists like any other option.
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

/// Hashes the moves, points and outcomes of some sample games from `start`. The caller has already added the starting
/// position to `hasher`.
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
