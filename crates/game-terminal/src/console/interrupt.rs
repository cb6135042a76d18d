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
    /// While this flag is set, Ctrl-C kills the program. The flag is set by the first Ctrl-C, and also while the
    /// program waits for input.
    is_fatal: Arc<AtomicBool>,
    /// While this flag is set, SIGTERM and SIGHUP kill the program. The flag is set only while the program waits for
    /// input.
    ///
    /// Unlike Ctrl-C, these signals do not kill the program when they arrive a second time, because the `timeout`
    /// command or a closing terminal often sends its signal twice.
    is_idle: Arc<AtomicBool>,
}

/// Catches the signal SIGXFSZ, so that a write beyond the file size limit (`ulimit -f`) returns an error. If it is not
/// caught, the signal kills the program with no message.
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
        // If `/proc` cannot tell us which signals are ignored, guess. `nohup` redirects standard error, so assume that
        // SIGHUP is ignored if standard error is not a terminal.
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
