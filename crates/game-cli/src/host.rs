//! [`Host`], through which a game can read the user's limits and abort a search. It is meant for games whose rules run
//! in another process or in an interpreter.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};
use std::time::Duration;

use clap::ArgMatches;
use game_shell::report::{Report, Stop};
use game_shell::text::clipped;
use game_terminal::console::warn;

use crate::needs::Needs;

/// Gives a game access to the user's limits, and lets it abort a search.
///
/// The methods of `Game` cannot return errors. If such a method cannot produce a result, for example because the
/// process that runs the rules has crashed, it should call [`fail`](Self::fail) or [`give_up`](Self::give_up). Both
/// unwind the stack, so the search never uses a made-up result. Call `fail` and `give_up` only from within the game's
/// methods.
#[derive(Debug)]
pub struct Host {
    /// The number of bytes that the game may use, which is its [share](Needs::memory_share) of `--memory`.
    pub memory: usize,
    /// The value of `--time-limit`, if the user gave one.
    pub time_limit: Option<Duration>,
    interrupt: Arc<AtomicBool>,
    warned: Once,
}

impl Host {
    pub(crate) fn new(options: &ArgMatches, needs: &Needs, interrupt: Arc<AtomicBool>) -> Self {
        let memory = options.try_get_one("memory").ok().flatten().copied().unwrap_or(usize::MAX);
        let time_limit = options.try_get_one("time_limit").ok().flatten().copied();
        let memory = (memory as f64 * needs.memory_share.clamp(0.0, 1.0)) as usize;
        Self { memory, time_limit, interrupt, warned: Once::new() }
    }

    /// Returns true if Ctrl-C or another signal has asked the search to stop.
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }

    /// Ends the command with exit status 1, and prints `message` as the error. The message may have several lines,
    /// and control characters in it are escaped.
    pub fn fail(&self, message: &str) -> ! {
        Stop::Failed(shown(message)).raise()
    }

    /// Stops the search, and reports the position that was being solved as unproven. The first call also prints
    /// `message` as a warning. Later calls ignore `message`.
    pub fn give_up(&self, message: &str) -> ! {
        self.warned.call_once(|| warn(shown(message)));
        Stop::Unproven(Box::new(Report::NOTHING)).raise()
    }
}

fn shown(message: &str) -> String {
    message.split('\n').map(|line| clipped(line, 400)).collect::<Vec<_>>().join("\n")
}
