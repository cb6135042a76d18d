//! Ctrl-C. The first asks the search to stop and report; the second ends the program.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// While this is set, Ctrl-C does what it does by default.
static FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Starts to catch Ctrl-C. Where that cannot be done, it still ends the program.
pub(crate) fn catch() {
    let _ = flag::register_conditional_default(SIGINT, Arc::clone(&FATAL))
        .and_then(|_| flag::register(SIGINT, Arc::clone(&FATAL)))
        .and_then(|_| flag::register(SIGINT, flag()));
}

/// Catches every request to stop, each time, for a command that has children to end first.
pub(crate) fn catch_all() {
    #[cfg(unix)]
    let signals = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT];
    #[cfg(not(unix))]
    let signals = [SIGINT, SIGTERM];
    for signal in signals {
        let _ = flag::register(signal, flag());
    }
}

/// Runs `wait`, during which there is no search to report on, so Ctrl-C ends the program at once.
pub(crate) fn while_idle<T>(wait: impl FnOnce() -> T) -> T {
    FATAL.store(true, Ordering::SeqCst);
    let result = wait();
    FATAL.store(requested(), Ordering::SeqCst);
    result
}

/// Stops the searches as Ctrl-C does.
pub(crate) fn request() {
    REQUESTED.store(true, Ordering::Relaxed);
}

#[inline]
pub(crate) fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

pub(crate) fn flag() -> Arc<AtomicBool> {
    Arc::clone(&REQUESTED)
}
