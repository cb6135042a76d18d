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
    /// The fraction of `--memory` that is reserved for the game, from 0 to 1. The search gets the rest. The game can
    /// read its share, in bytes, from [`Host::memory`](crate::Host::memory).
    pub memory_share: f64,
    /// Whether a call to the rules is fast or slow.
    pub speed: Speed,
    /// How the program decides whether stored work (a journal, a job or a table) was made with the current rules.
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
    /// A call is slow, as in an interpreter or another process. The search then checks its time limit more often.
    Slow,
}

/// How the program decides whether stored work was made with the current rules.
///
/// Stored work is a journal (a file from which a solve can resume), a job (a piece of a solve for another process), or
/// a table of values. Work that fails the chosen test is rejected, unless the user passes `--same-rules`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Identity {
    /// Accept work from an identical executable. Use this when the rules are compiled into the program.
    Build,
    /// Accept only work from the current run. Use this when the program cannot detect changes to the rules.
    Run,
    /// Accept work if its stored hash equals this one. Use this when the rules are a script, and pass a hash of the
    /// script's source code.
    Source(u64),
}

/// The checks that run on the game before each command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Checks {
    /// Run two checks, which together take thousands of calls to the rules:
    ///
    /// - Check the move lists along one random playthrough.
    /// - Test the key and the hints against minimax, near the end of a playthrough. Hints are the optional methods that
    ///   speed up the search.
    RulesAndHints,
    /// Check only the moves of the starting position. Use this when the author of the rules supplies neither a key nor
    /// hints. The `check` and `table` commands then leave keys and hints out of their reports.
    Rules,
}

/// The purpose of the game's own command-line options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionsRole {
    /// The options select a variant of the game, such as a board size. Journals, jobs and tables record their values.
    ChooseGame,
    /// The options say how to run the rules, for example which program to start. Their values are read only from the
    /// command line, and never from stored work such as a journal or a job.
    RunRules,
}

/// Whether leading and trailing whitespace in the text of a position is significant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OuterBlanks {
    /// The whitespace is removed before the game parses the text.
    Trimmed,
    /// The whitespace is passed to the game unchanged. Use this if a space can mean something, such as an empty cell.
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
    /// The search uses one thread, because further threads would only wait for the process that runs the rules. Half of
    /// the memory is reserved for caching that process's replies.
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
