//! The process's streams and signals.

mod interrupt;
mod progress;

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;

use game_kit::internal::{BOLD, WARNING, paint};
use indicatif::HumanCount;
use judge::Watcher;
use search::Progress;

use interrupt::Interrupt;
use progress::ProgressLine;

/// Made once, and lent to the command.
pub(crate) struct Console {
    pub interrupt: Interrupt,
    pub progress: Arc<ProgressLine>,
    /// Shows a search on the progress line, if there is one.
    pub watcher: Option<Watcher>,
}

impl Console {
    pub fn new(has_margin: bool) -> Self {
        let progress = Arc::new(ProgressLine::new());
        let line = Arc::clone(&progress);
        let watcher = move |now: &Progress| line.show(|| searching(now, has_margin));
        let watcher = progress.is_shown().then(|| Arc::new(watcher) as Watcher);
        Self { interrupt: Interrupt::default(), progress, watcher }
    }

    /// Writes to standard output at once, with colour only where it is wanted.
    pub fn print(&self, text: &str) -> io::Result<()> {
        let mut out = anstream::stdout().lock();
        self.progress.hidden(|| out.write_all(text.as_bytes()).and_then(|()| out.flush()))
    }

    pub fn warn(&self, message: impl Display) {
        self.progress.hidden(|| tell(format!("{}: {message}", paint(WARNING, "warning"))));
    }
}

fn searching(now: &Progress, has_margin: bool) -> String {
    let nodes = format!("searching: {} nodes", HumanCount(now.nodes));
    match (now.range.lower(), now.range.upper()) {
        (Some(lower), Some(upper)) if has_margin && lower < upper => {
            format!("{nodes}, {lower} to {upper} still to be gained")
        }
        _ => nodes,
    }
}

pub(crate) fn note(message: impl Display) {
    tell(format!("{}: {message}", paint(BOLD, "note")));
}

/// Writes a line to standard error. If even that fails, there is nobody left to tell.
pub(crate) fn tell(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}
