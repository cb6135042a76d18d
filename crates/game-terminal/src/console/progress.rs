//! Progress on standard error, only for long work: one line on a terminal, and otherwise a log if that is wanted.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{FormattedDuration, ProgressBar, ProgressStyle};

const QUIET_FOR: Duration = Duration::from_millis(500);
/// A log gets a line each second at first, and then ever fewer.
const LOG_GAPS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(60)];

struct ProgressState {
    started: Instant,
    /// When the next line of the log is due, counted from `started`. `None` on a terminal.
    due: Option<Duration>,
    bar: Option<ProgressBar>,
}

pub struct ProgressLine(Option<Mutex<ProgressState>>);

impl ProgressLine {
    pub fn new(is_wanted: bool) -> Self {
        let is_terminal = io::stderr().is_terminal();
        // A dumb terminal cannot take a line back.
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

    /// Takes the line away while `print` writes. The next `show` brings it back.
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

    /// Starts the clock again, after time spent waiting for a person.
    pub fn restart(&self) {
        if let Some(mut line) = self.line() {
            line.started = Instant::now();
            line.due = line.due.map(|_| QUIET_FOR);
        }
    }
}
