//! [`Needs`], which adapts the program to how a game's rules are implemented.

use game_shell::problem::Resources;

use crate::fault::Fault;

/// Settings that adapt the program to how the rules are implemented: in Rust, in a script, or in another process.
///
/// Start from [`Needs::COMPILED`] or [`Needs::EXTERNAL`], and change the fields that differ.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Needs {
    /// The maximum number of threads that may call the rules at the same time.
    pub most_threads: usize,
    /// The fraction of `--memory` reserved for the game, from 0 to 1. [`Host::memory`](crate::Host::memory) has the
    /// amount in bytes.
    pub memory_share: f64,
    /// Whether a call to the rules is fast or slow.
    pub speed: Speed,
    /// How the program decides that a journal, a job or a table was made with the current rules.
    pub identity: Identity,
    /// The checks that run on the game before each command.
    pub checks: Checks,
    /// The purpose of the game's own command-line options.
    pub options: OptionsRole,
    /// Whether whitespace around the text of a position is significant.
    pub outer_blanks: OuterBlanks,
    /// Formats the error message for a mistake in the game, in terms that the author of the rules will recognise.
    pub wording: fn(&Fault) -> String,
}

/// Whether a call to the rules is fast or slow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    /// A call is cheap, as in compiled code.
    Fast,
    /// A call is slow, as in an interpreter or another process. The search then checks its limits more often.
    Slow,
}

/// How the program decides that a journal, a job or a table was made with the current rules. If this test fails, the
/// program rejects the stored work unless the user passes `--same-rules`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Identity {
    /// Accept work from an identical executable. Use this when the rules are compiled into the program.
    Build,
    /// Accept only work from the current run. Use this when the program cannot detect changes to the rules.
    Run,
    /// Accept work that was stored with this same hash. Use this with a hash of the source code when the rules are a
    /// script.
    Source(u64),
}

/// The checks that run on the game before each command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Checks {
    /// Check the moves along one random game, and compare the key and hints with plain minimax near the end of a
    /// game. This takes thousands of calls to the rules.
    RulesAndHints,
    /// Check only the moves of the starting position. Use this when the author of the rules writes no key and no
    /// hints. The reports of `check` and `table` then do not mention those.
    Rules,
}

/// The purpose of the game's own command-line options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionsRole {
    /// The options select a variant of the game, such as a board size. Journals, jobs and tables record their values.
    ChooseGame,
    /// The options say how to run the rules, such as the command to start. They come only from the command line, and
    /// never from a journal or a job.
    RunRules,
}

/// Whether leading and trailing whitespace in the text of a position is significant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OuterBlanks {
    /// The whitespace is removed before the game parses the text.
    Trimmed,
    /// The whitespace is passed to the game, where it might stand for empty cells.
    Kept,
}

impl Needs {
    /// The settings for rules written in Rust. [`run`](crate::run) and [`run_with`](crate::run_with) use these.
    pub const COMPILED: Self = Self {
        most_threads: usize::MAX,
        memory_share: 0.0,
        speed: Speed::Fast,
        identity: Identity::Build,
        checks: Checks::RulesAndHints,
        options: OptionsRole::ChooseGame,
        outer_blanks: OuterBlanks::Trimmed,
        wording: Fault::to_string,
    };

    /// The settings for rules in another process. [`run_external`](crate::run_external) uses these.
    ///
    /// The search has one thread, because more would only wait for that process. Half of the memory is reserved for
    /// caching the process's replies.
    pub const EXTERNAL: Self = Self {
        most_threads: 1,
        memory_share: 0.5,
        speed: Speed::Slow,
        identity: Identity::Run,
        checks: Checks::Rules,
        options: OptionsRole::RunRules,
        outer_blanks: OuterBlanks::Kept,
        wording: Fault::to_string,
    };

    pub(crate) fn left_for_the_search(&self) -> Resources {
        Resources {
            most_threads: self.most_threads.max(1),
            search_memory_share: 1.0 - self.memory_share.clamp(0.0, 1.0),
            has_slow_nodes: self.speed == Speed::Slow,
        }
    }
}
