//! What the program offers a game whose rules are in another process.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};
use std::time::Duration;

use clap::ArgMatches;
use game_shell::report::{Report, Stop};
use game_shell::text::clipped;
use game_terminal::console::warn;

use crate::needs::Needs;

/// The limits that the user has set, and two ways out of a method of `Game` that has no result to give.
///
/// Both unwind the stack, so nothing is worked out from a made-up result. Call them only from within the game's methods.
#[derive(Debug)]
pub struct Host {
    /// The bytes that the game may keep: its [share](Needs::memory_share) of `--memory`.
    pub memory: usize,
    /// That of `--time-limit`.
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

    /// Has Ctrl-C or another signal asked the search to stop?
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }

    /// Ends the command with status 1 and this error. Its lines may hold any text.
    pub fn fail(&self, message: &str) -> ! {
        Stop::Failed(shown(message)).raise()
    }

    /// Leaves the case unproven. The first such `message` is shown as a warning.
    pub fn give_up(&self, message: &str) -> ! {
        self.warned.call_once(|| warn(shown(message)));
        Stop::Unproven(Box::new(Report::NOTHING)).raise()
    }
}

fn shown(message: &str) -> String {
    message.split('\n').map(|line| clipped(line, 400)).collect::<Vec<_>>().join("\n")
}
