//! Ctrl-C, SIGTERM and SIGHUP. Each asks the search to stop and report, and a second Ctrl-C ends the program.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

#[derive(Default)]
pub struct Interrupt {
    /// Set once a stop has been asked for.
    pub flag: Arc<AtomicBool>,
    /// While this is set, Ctrl-C does what it does by default.
    is_fatal: Arc<AtomicBool>,
    /// The same for the other signals. These often come twice, from `timeout` or a closing terminal.
    is_idle: Arc<AtomicBool>,
}

/// By default, a write past `ulimit -f` ends the program without a word. With the signal caught, the write fails instead.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// SIGTERM, and SIGHUP unless `nohup` has it ignored.
fn other_signals() -> impl Iterator<Item = c_int> {
    #[cfg(unix)]
    let hang_up = {
        use std::io::IsTerminal;

        use signal_hook::consts::SIGHUP;

        let ignored = own_status("SigIgn:").and_then(|mask| u64::from_str_radix(&mask, 16).ok());
        // Where the system does not say, `nohup` shows by leaving no terminal to write to.
        let is_ignored = ignored
            .map_or_else(|| !std::io::stderr().is_terminal(), |mask| mask >> (SIGHUP - 1) & 1 == 1);
        (!is_ignored).then_some(SIGHUP)
    };
    #[cfg(not(unix))]
    let hang_up = None;
    hang_up.into_iter().chain([SIGTERM])
}

impl Interrupt {
    /// Starts to catch the signals. Where that cannot be done, they still end the program.
    pub fn catch(&self) {
        let _ = flag::register_conditional_default(SIGINT, Arc::clone(&self.is_fatal))
            .and_then(|_| flag::register(SIGINT, Arc::clone(&self.is_fatal)))
            .and_then(|_| flag::register(SIGINT, Arc::clone(&self.flag)));
        for signal in other_signals() {
            let _ = flag::register_conditional_default(signal, Arc::clone(&self.is_idle))
                .and_then(|_| flag::register(signal, Arc::clone(&self.flag)));
        }
    }

    /// Catches every request to stop, each time, for a command that has children to end first.
    pub fn catch_all(&self) {
        #[cfg(unix)]
        let signals = [SIGINT, signal_hook::consts::SIGQUIT];
        #[cfg(not(unix))]
        let signals = [SIGINT];
        for signal in other_signals().chain(signals) {
            let _ = flag::register(signal, Arc::clone(&self.flag));
        }
    }

    /// Runs `wait`, during which there is no search to report on, so a signal ends the program at once.
    pub fn while_idle<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.is_fatal.store(true, Ordering::SeqCst);
        self.is_idle.store(true, Ordering::SeqCst);
        let result = wait();
        self.is_idle.store(false, Ordering::SeqCst);
        self.is_fatal.store(self.requested(), Ordering::SeqCst);
        result
    }

    /// Stops the searches as Ctrl-C does.
    pub fn request(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn requested(&self) -> bool {
        self.flag.load(Ordering::Relaxed)
    }
}

/// The first word of a `field` of what Linux says about this process.
pub fn own_status(field: &str) -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status
        .lines()
        .find_map(|line| line.strip_prefix(field)?.split_whitespace().next().map(String::from))
}
