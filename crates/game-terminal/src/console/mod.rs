//! Standard output, standard error, the progress line and signal handling.

mod interrupt;
mod messages;
mod progress;

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;

use bytesize::ByteSize;
use game_shell::solving::Watcher;
use interrupt::Interrupt;
pub(crate) use interrupt::{own_status, survive_file_size_limit};
use memory_stats::memory_stats;
pub use messages::{note, tell, warn};
use progress::ProgressLine;
use search::Progress;

/// The process's output, progress line and signal state. The process creates a single `Console`, and lends it to the
/// command that it runs.
pub struct Console {
    pub interrupt: Interrupt,
    pub progress: Arc<ProgressLine>,
    /// The callback through which a search updates the progress line, or `None` if progress is not shown.
    pub watcher: Option<Watcher>,
}

impl Console {
    /// Creates the console. `is_wanted` is true if the user passed `--progress`. Without that option, progress is shown
    /// only on a terminal.
    pub fn new(is_wanted: bool) -> Self {
        let progress = Arc::new(ProgressLine::new(is_wanted));
        let line = Arc::clone(&progress);
        let watcher =
            move |now: &Progress, proven: Option<String>| line.show(|| searching(now, proven));
        let watcher = progress.is_shown().then(|| Arc::new(watcher) as Watcher);
        Self { interrupt: Interrupt::default(), progress, watcher }
    }

    /// Writes `text` to standard output and flushes it. Colour codes are stripped unless the output should be in
    /// colour.
    pub fn print(&self, text: &str) -> io::Result<()> {
        let mut out = anstream::stdout().lock();
        self.progress.hidden(|| out.write_all(text.as_bytes()).and_then(|()| out.flush()))
    }

    pub fn warn(&self, message: impl Display) {
        self.progress.hidden(|| warn(message));
    }
}

/// Formats a search's progress, as in `value 0 to 1 for x; 3 of 10 moves; 1.2M nodes/s; 64.0 MiB`.
fn searching(now: &Progress, proven: Option<String>) -> String {
    let moves = (now.moves > 0).then(|| format!("{} of {} moves", now.moves_finished, now.moves));
    let rate = match now.nodes as f64 / now.elapsed.as_secs_f64() {
        rate if rate < 1e6 => format!("{:.0}k nodes/s", rate / 1e3),
        rate => format!("{:.1}M nodes/s", rate / 1e6),
    };
    let memory = memory_stats().map(|stats| ByteSize(stats.physical_mem as u64).to_string());
    [proven, moves, Some(rate), memory].into_iter().flatten().collect::<Vec<_>>().join("; ")
}
