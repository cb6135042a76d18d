//! What a game's rules need from the program around them.

use game_shell::problem::Resources;

use crate::fault::Fault;

/// What a game's rules need from the program around them. Start from one of the two constants, and set what differs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Needs {
    /// The most threads that may call the rules at once.
    pub most_threads: usize,
    /// The share of `--memory` that the game keeps for itself, from 0 to 1. It is [`Host::memory`](crate::Host::memory).
    pub memory_share: f64,
    /// How long a call of the rules takes.
    pub speed: Speed,
    /// What shows that a journal, a job or a table was made with the same rules.
    pub identity: Identity,
    /// What is checked before each command.
    pub checks: Checks,
    /// What the game's own options are for.
    pub options: OptionsRole,
    /// What blanks around the text of a position mean.
    pub outer_blanks: OuterBlanks,
    /// Puts a fault into the terms of whoever wrote the rules.
    pub wording: fn(&Fault) -> String,
}

/// How long a call of the rules takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    /// As in compiled code.
    Fast,
    /// As in an interpreter or another process. The search then checks its limits more often.
    Slow,
}

/// What shows that stored work was made with the same rules. Any other work needs `--same-rules`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Identity {
    /// The rules are part of the program, so it was made by the same build.
    Build,
    /// The rules could change unseen, so it was made in this run.
    Run,
    /// The rules are a script, so it was made by one whose source has this hash.
    Source(u64),
}

/// What is checked before each command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Checks {
    /// The moves along one game, and the key and the hints in one ending. That takes thousands of calls.
    RulesAndHints,
    /// The moves of the start. This suits rules whose author writes no key and no hint, so `check` does not speak of those.
    Rules,
}

/// What the game's own options are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionsRole {
    /// They choose the game, as a board size does. Journals and jobs hold them.
    ChooseGame,
    /// They say how to run the rules. They come only from the command line, and never from a journal or a job.
    RunRules,
}

/// What blanks at either end of the text of a position mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OuterBlanks {
    /// They mean nothing, and the game does not see them.
    Trimmed,
    /// They may be empty cells.
    Kept,
}

impl Needs {
    /// For rules in Rust, as [`run`](crate::run) and [`run_with`](crate::run_with) have them.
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

    /// For rules in another process, as [`run_external`](crate::run_external) has them. More threads would only queue up
    /// for that process, and its replies get half of the memory.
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
