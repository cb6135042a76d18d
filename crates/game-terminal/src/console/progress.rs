//! Shows the progress of long work on standard error.
//!
//! On a terminal, a single progress line is redrawn in place. If standard error is not a terminal, progress is shown
//! only with `--progress`, as a log that gets a new line for each update.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{FormattedDuration, ProgressBar, ProgressStyle};

/// Work that finishes within this time shows no progress.
const QUIET_FOR: Duration = Duration::from_millis(500);
/// The shortest and longest interval between log lines. Within those bounds, the interval is a tenth of the elapsed
/// time.
const LOG_GAPS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(60)];

struct ProgressState {
    started: Instant,
    /// When the next log line is due, measured from `started`. This is `None` if progress is redrawn in place instead
    /// of being logged.
    due: Option<Duration>,
    bar: Option<ProgressBar>,
}

pub struct ProgressLine(Option<Mutex<ProgressState>>);

impl ProgressLine {
    pub fn new(is_wanted: bool) -> Self {
        let is_terminal = io::stderr().is_terminal();
        // A terminal with `TERM=dumb` cannot redraw a line.
        let can_redraw = is_terminal && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
        let line = || ProgressState {
            started: Instant::now(),
            due: (!can_redraw).then_some(QUIET_FOR),
            bar: None,
        };
        Self((can_redraw || is_wanted).then(|| Mutex::new(line())))
    }

    fn line(&self) -> Option<MutexGuard<'_, ProgressState>> {
        self.0.as_ref().map(|line| line.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn is_shown(&self) -> bool {
        self.0.is_some()
    }

    pub fn show(&self, message: impl FnOnce() -> String) {
        let Some(mut line) = self.line() else { return };
        let elapsed = line.started.elapsed();
        if let Some(due) = &mut line.due {
            if elapsed >= *due {
                *due = elapsed + (elapsed / 10).clamp(LOG_GAPS[0], LOG_GAPS[1]);
                super::messages::tell(format!("[{}] {}", FormattedDuration(elapsed), message()));
            }
        } else if elapsed >= QUIET_FOR {
            let bar = line.bar.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("[{elapsed_precise}] {wide_msg}");
                let style = style.unwrap_or_else(|_| ProgressStyle::default_spinner());
                ProgressBar::no_length().with_style(style).with_elapsed(elapsed)
            });
            bar.set_message(message());
        }
    }

    /// Erases the progress line, and then runs `print`. The next call to `show` draws the line again.
    pub fn hidden<T>(&self, print: impl FnOnce() -> T) -> T {
        let mut line = self.line();
        if let Some(bar) = line.as_mut().and_then(|line| line.bar.take()) {
            bar.finish_and_clear();
        }
        print()
    }

    pub fn clear(&self) {
        self.hidden(|| ());
    }

    /// Resets the elapsed time, so that time spent waiting for the user is not counted.
    pub fn restart(&self) {
        if let Some(mut line) = self.line() {
            line.started = Instant::now();
            line.due = line.due.map(|_| QUIET_FOR);
        }
    }
}
