//! One line of progress on standard error, shown only on a terminal and only for long work.

use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const QUIET_FOR: Duration = Duration::from_millis(500);

struct Line {
    started: Instant,
    bar: Option<ProgressBar>,
}

static LINE: LazyLock<Option<Mutex<Line>>> = LazyLock::new(|| {
    io::stderr().is_terminal().then(|| Mutex::new(Line { started: Instant::now(), bar: None }))
});

fn line() -> Option<MutexGuard<'static, Line>> {
    LINE.as_ref().map(|line| line.lock().unwrap_or_else(PoisonError::into_inner))
}

pub(crate) fn is_shown() -> bool {
    LINE.is_some()
}

pub(crate) fn show(message: impl FnOnce() -> String) {
    let Some(mut line) = line() else { return };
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

/// Takes the line away while `print` writes. The next [`show`] brings it back.
pub(crate) fn hidden<T>(print: impl FnOnce() -> T) -> T {
    let mut line = line();
    if let Some(bar) = line.as_mut().and_then(|line| line.bar.take()) {
        bar.finish_and_clear();
    }
    print()
}

/// Starts the clock again, after time spent waiting for a person.
pub(crate) fn restart() {
    if let Some(mut line) = line() {
        line.started = Instant::now();
    }
}
