//! Ctrl-C. The first asks the search to stop and report; the second ends the program.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

#[derive(Default)]
pub(crate) struct Interrupt {
    /// Set once a stop has been asked for.
    pub flag: Arc<AtomicBool>,
    /// While this is set, Ctrl-C does what it does by default.
    is_fatal: Arc<AtomicBool>,
}

impl Interrupt {
    /// Starts to catch Ctrl-C. Where that cannot be done, it still ends the program.
    pub fn catch(&self) {
        let _ = flag::register_conditional_default(SIGINT, Arc::clone(&self.is_fatal))
            .and_then(|_| flag::register(SIGINT, Arc::clone(&self.is_fatal)))
            .and_then(|_| flag::register(SIGINT, Arc::clone(&self.flag)));
    }

    /// Catches every request to stop, each time, for a command that has children to end first.
    pub fn catch_all(&self) {
        #[cfg(unix)]
        let signals = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT];
        #[cfg(not(unix))]
        let signals = [SIGINT, SIGTERM];
        for signal in signals {
            let _ = flag::register(signal, Arc::clone(&self.flag));
        }
    }

    /// Runs `wait`, during which there is no search to report on, so Ctrl-C ends the program at once.
    pub fn while_idle<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.is_fatal.store(true, Ordering::SeqCst);
        let result = wait();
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
