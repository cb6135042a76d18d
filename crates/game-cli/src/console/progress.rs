//! One line of progress on standard error, shown only on a terminal and only for long work.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const QUIET_FOR: Duration = Duration::from_millis(500);

struct Line {
    started: Instant,
    bar: Option<ProgressBar>,
}

pub(crate) struct ProgressLine(Option<Mutex<Line>>);

impl ProgressLine {
    pub fn new() -> Self {
        Self(
            io::stderr()
                .is_terminal()
                .then(|| Mutex::new(Line { started: Instant::now(), bar: None })),
        )
    }

    fn line(&self) -> Option<MutexGuard<'_, Line>> {
        self.0.as_ref().map(|line| line.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn is_shown(&self) -> bool {
        self.0.is_some()
    }

    pub fn show(&self, message: impl FnOnce() -> String) {
        let Some(mut line) = self.line() else { return };
        let elapsed = line.started.elapsed();
        if elapsed >= QUIET_FOR {
            let bar = line.bar.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("[{elapsed_precise}] {wide_msg}");
                let style = style.unwrap_or_else(|_| ProgressStyle::default_spinner());
                ProgressBar::no_length().with_style(style).with_elapsed(elapsed)
            });
            bar.set_message(message());
        }
    }

    /// Takes the line away while `print` writes. The next `show` brings it back.
    pub fn hidden<T>(&self, print: impl FnOnce() -> T) -> T {
        let mut line = self.line();
        if let Some(bar) = line.as_mut().and_then(|line| line.bar.take()) {
            bar.finish_and_clear();
        }
        print()
    }

    /// Starts the clock again, after time spent waiting for a person.
    pub fn restart(&self) {
        if let Some(mut line) = self.line() {
            line.started = Instant::now();
        }
    }
}
