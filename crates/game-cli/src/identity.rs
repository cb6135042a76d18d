//! What tells one user's game from another in a journal or a job: its options, a fingerprint of its rules, and its build.

use std::hash::{BuildHasher, Hasher, RandomState};
use std::sync::LazyLock;

use clap::ArgMatches;
use fnv::FnvHasher;
use game_shell::erased::{Position, Rules};
use game_shell::situation::legal_moves;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use rustc_hash::FxBuildHasher;

// Stored journals hold fingerprints, so nothing that goes into one may change.
const SAMPLE_GAMES: usize = 32;
const MOST_MOVES: usize = 200;

/// What stands for the build where that says nothing of the rules. No other run has the same.
pub(crate) static RUN: LazyLock<String> =
    LazyLock::new(|| format!("+{:016x}", RandomState::new().hash_one(0)));

/// A hash of the program's own file, if that can be read.
pub(crate) static BUILD: LazyLock<String> = LazyLock::new(|| {
    let program = std::env::current_exe().and_then(std::fs::read);
    program.map_or_else(|_| RUN.clone(), |bytes| format!("+{:016x}", FxBuildHasher.hash_one(bytes)))
});

/// `text` as a part of a shell word, without the marks that divide a job.
pub(crate) fn escaped(text: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    utf8_percent_encode(text, ESCAPED).to_string()
}

pub(crate) fn unescaped(word: &str) -> String {
    percent_decode_str(word).decode_utf8_lossy().into_owned()
}

/// The values of the game's own options, given or by default, as `rows=6,heaps=3=5=7`.
pub(crate) fn options_word(own: &clap::Command, options: &ArgMatches) -> String {
    let words = own.get_arguments().filter_map(|option| {
        let values = options
            .get_raw(option.get_id().as_str())?
            .map(|value| escaped(&value.to_string_lossy()));
        Some(values.fold(escaped(option.get_id().as_str()), |word, value| word + "=" + &value))
    });
    words.collect::<Vec<_>>().join(",")
}

/// The options of such a word. Each value becomes its option's default, which works for flags and lists too.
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

/// Adds the moves, points and outcomes of some games to a `hasher` that has had their start. It changes with the start,
/// and with almost any change to the rules or to the order of the moves. Keys and hints are no part of it.
pub(crate) fn fingerprint(game: &Rules, start: &Position, mut hasher: FnvHasher) -> u64 {
    for _ in 0..SAMPLE_GAMES {
        let mut position = start.clone();
        for _ in 0..MOST_MOVES {
            let moves = legal_moves(game, &position);
            hasher.write(
                format!("{} {};", moves.len(), game.outcome(&position).unwrap_or(0)).as_bytes(),
            );
            // The hash so far chooses the move.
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
