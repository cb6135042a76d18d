//! Handles Ctrl-C, SIGTERM and SIGHUP.
//!
//! Each of these signals asks the search to stop and report what it has proven. A second Ctrl-C kills the program.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

#[derive(Default)]
pub struct Interrupt {
    /// Set when a stop has been requested. Searches use this as their cancel flag.
    pub flag: Arc<AtomicBool>,
    /// While this flag is set, Ctrl-C kills the program. The first Ctrl-C sets it, and so does waiting for input.
    is_fatal: Arc<AtomicBool>,
    /// While this flag is set, SIGTERM and SIGHUP kill the program. Only waiting for input sets it. A first signal does
    /// not, because `timeout` or a closing terminal often sends the signal twice.
    is_idle: Arc<AtomicBool>,
}

/// Catches SIGXFSZ, so that a write past `ulimit -f` returns an error. By default that signal kills the program with no
/// message.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Returns the signals to catch besides Ctrl-C: SIGTERM, and SIGHUP unless it is being ignored, as under `nohup`.
fn other_signals() -> impl Iterator<Item = c_int> {
    #[cfg(unix)]
    let hang_up = {
        use std::io::IsTerminal;

        use signal_hook::consts::SIGHUP;

        let ignored = own_status("SigIgn:").and_then(|mask| u64::from_str_radix(&mask, 16).ok());
        // Without `/proc`, assume `nohup` if standard error is not a terminal, since `nohup` redirects it.
        let is_ignored = ignored
            .map_or_else(|| !std::io::stderr().is_terminal(), |mask| mask >> (SIGHUP - 1) & 1 == 1);
        (!is_ignored).then_some(SIGHUP)
    };
    #[cfg(not(unix))]
    let hang_up = None;
    hang_up.into_iter().chain([SIGTERM])
}

impl Interrupt {
    /// Installs the signal handlers. If a handler cannot be installed, its signal still kills the program.
    pub fn catch(&self) {
        let _ = flag::register_conditional_default(SIGINT, Arc::clone(&self.is_fatal))
            .and_then(|_| flag::register(SIGINT, Arc::clone(&self.is_fatal)))
            .and_then(|_| flag::register(SIGINT, Arc::clone(&self.flag)));
        for signal in other_signals() {
            let _ = flag::register_conditional_default(signal, Arc::clone(&self.is_idle))
                .and_then(|_| flag::register(signal, Arc::clone(&self.flag)));
        }
    }

    /// Installs handlers that only set the stop flag and never kill the program, even on a second Ctrl-C. This is for
    /// commands that must kill their child processes before they exit.
    pub fn catch_all(&self) {
        #[cfg(unix)]
        let signals = [SIGINT, signal_hook::consts::SIGQUIT];
        #[cfg(not(unix))]
        let signals = [SIGINT];
        for signal in other_signals().chain(signals) {
            let _ = flag::register(signal, Arc::clone(&self.flag));
        }
    }

    /// Runs `wait`, which may block on input. A signal during the wait kills the program immediately, since there is no
    /// search to report on.
    pub fn while_idle<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.is_fatal.store(true, Ordering::SeqCst);
        self.is_idle.store(true, Ordering::SeqCst);
        let result = wait();
        self.is_idle.store(false, Ordering::SeqCst);
        self.is_fatal.store(self.requested(), Ordering::SeqCst);
        result
    }

    /// Asks all searches to stop, as Ctrl-C does.
    pub fn request(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn requested(&self) -> bool {
        self.flag.load(Ordering::Relaxed)
    }
}

/// Returns the first word after `field` in `/proc/self/status`. Returns `None` on systems without that file.
pub fn own_status(field: &str) -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status
        .lines()
        .find_map(|line| line.strip_prefix(field)?.split_whitespace().next().map(String::from))
}
