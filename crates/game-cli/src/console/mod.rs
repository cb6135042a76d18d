//! The process's streams and signals.

mod interrupt;
mod progress;

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;

use bytesize::ByteSize;
use game_kit::solving::Watcher;
use game_kit::text::{BOLD, WARNING, paint, spelled};
use memory_stats::memory_stats;
use search::Progress;

use interrupt::Interrupt;

pub(crate) use interrupt::survive_file_size_limit;
use progress::ProgressLine;

/// Made once, and lent to the command.
pub(crate) struct Console {
    pub interrupt: Interrupt,
    pub progress: Arc<ProgressLine>,
    /// Shows a search on the progress line, if there is one.
    pub watcher: Option<Watcher>,
}

impl Console {
    /// Without a terminal, progress is shown only if it `is_wanted`.
    pub fn new(is_wanted: bool) -> Self {
        let progress = Arc::new(ProgressLine::new(is_wanted));
        let line = Arc::clone(&progress);
        let watcher =
            move |now: &Progress, proven: Option<String>| line.show(|| searching(now, proven));
        let watcher = progress.is_shown().then(|| Arc::new(watcher) as Watcher);
        Self { interrupt: Interrupt::default(), progress, watcher }
    }

    /// Writes to standard output at once, with colour only where it is wanted.
    pub fn print(&self, text: &str) -> io::Result<()> {
        let mut out = anstream::stdout().lock();
        self.progress
            .hidden(|| out.write_all(with_flags(text).as_bytes()).and_then(|()| out.flush()))
    }

    pub fn warn(&self, message: impl Display) {
        self.progress.hidden(|| warn(message));
    }
}

/// `value 0 to 1 for x; 3 of 10 moves; 1.2M nodes/s; 64.0 MiB`
fn searching(now: &Progress, proven: Option<String>) -> String {
    let moves = (now.moves > 0).then(|| format!("{} of {} moves", now.moves_finished, now.moves));
    let rate = match now.nodes as f64 / now.elapsed.as_secs_f64() {
        rate if rate < 1e6 => format!("{:.0}k nodes/s", rate / 1e3),
        rate => format!("{:.1}M nodes/s", rate / 1e6),
    };
    let memory = memory_stats().map(|stats| ByteSize(stats.physical_mem as u64).to_string());
    [proven, moves, Some(rate), memory].into_iter().flatten().collect::<Vec<_>>().join("; ")
}

pub(crate) fn warn(message: impl Display) {
    tell(format!("{}: {message}", paint(WARNING, "warning")));
}

pub(crate) fn note(message: impl Display) {
    tell(format!("{}: {message}", paint(BOLD, "note")));
}

/// Writes a line to standard error. If even that fails, there is nobody left to tell.
pub(crate) fn tell(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{}", with_flags(&line.to_string()));
}

/// A message with the flags for the settings that it names.
fn with_flags(text: &str) -> String {
    spelled(text, |setting| format!("--{setting}"))
}

/// The first word of a `field` of what Linux says about this process.
pub(crate) fn own_status(field: &str) -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status
        .lines()
        .find_map(|line| line.strip_prefix(field)?.split_whitespace().next().map(String::from))
}
