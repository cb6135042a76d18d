//! The running rules program: lines in, lines out, and a watchdog that ends a wait which goes on too long.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout, Command};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::thread;
use std::time::{Duration, Instant};

use game_cli::{Host, Server};

pub const MOST_REPLY_BYTES: usize = 16 << 20;
const TICK: Duration = Duration::from_millis(25);
/// The time that a program gets to end by itself, and a search to stop by itself after Ctrl-C.
const GRACE: Duration = Duration::from_millis(250);
/// A shorter time limit stops the search between two replies. To end the program would cost the later cases their answers.
const LEAST_WAIT: Duration = Duration::from_secs(1);

/// Why there is no reply.
#[derive(Clone)]
pub enum NoReply {
    /// The user's limit was reached, or Ctrl-C was pressed. That is no fault of the rules.
    Limit,
    /// The signal that asked the search to stop has ended the program too. That is no fault either.
    Interrupted,
    Timeout,
    /// The time ran out while a signal had the program suspended.
    Suspended,
    /// It came only when the program's input was closed.
    NotFlushed,
    TooLong,
    /// With more lines than requests, there is no telling which belongs to which.
    TooMany,
    Ended(String),
}

pub struct Process {
    output: BufReader<ChildStdout>,
    shared: Arc<Shared>,
}

/// What the watchdog needs too.
struct Shared {
    input: Mutex<Option<ChildStdin>>,
    program: Mutex<Server>,
    host: Arc<Host>,
    /// It goes up as each read or write begins and ends, so it is odd during a wait.
    steps: AtomicU64,
    /// Why the watchdog has ended the program, if it has.
    stop: OnceLock<NoReply>,
}

impl Process {
    /// Its standard error is ours, so the message of a crash reaches the user as it is.
    pub fn start(command: &mut Command, timeout: Duration, host: Arc<Host>) -> io::Result<Self> {
        let (program, input, output) = Server::start(command)?;
        let shared = Arc::new(Shared {
            input: Mutex::new(Some(input)),
            program: Mutex::new(program),
            host,
            steps: AtomicU64::new(0),
            stop: OnceLock::new(),
        });
        let watched = Arc::downgrade(&shared);
        thread::Builder::new().spawn(move || watch(&watched, timeout))?;
        Ok(Self { output: BufReader::new(output), shared })
    }

    /// If the program has ended, the next `receive` says so.
    pub fn send(&self, lines: &str) {
        if let Ok(Some(input)) = self.shared.input.lock().as_deref_mut() {
            let _ = self.shared.waiting(|| input.write_all(lines.as_bytes()));
        }
    }

    /// Reads a line. After the one that `is_last` of those that are due, no more may have arrived.
    pub fn receive(&mut self, line: &mut Vec<u8>, is_last: bool) -> Result<(), NoReply> {
        let mut output = (&mut self.output).take(MOST_REPLY_BYTES as u64);
        line.clear();
        let _ = self.shared.waiting(|| output.read_until(b'\n', line));
        let is_whole = line.pop_if(|last| *last == b'\n').is_some();
        match self.shared.stop.get() {
            None if is_whole && is_last && !self.output.buffer().is_empty() => {
                line.push(b'\n');
                line.extend(self.output.buffer());
                Err(NoReply::TooMany)
            }
            None if is_whole => Ok(()),
            None if line.len() == MOST_REPLY_BYTES => Err(NoReply::TooLong),
            None => {
                let how = self.shared.end();
                let is_interrupted = self.shared.is_interrupted_soon();
                Err(if is_interrupted { NoReply::Interrupted } else { NoReply::Ended(how) })
            }
            Some(NoReply::Timeout) if !line.is_empty() => Err(NoReply::NotFlushed),
            Some(stop) => Err(stop.clone()),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.shared.end();
    }
}

impl Shared {
    fn waiting<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.steps.fetch_add(1, Relaxed);
        let result = wait();
        self.steps.fetch_add(1, Relaxed);
        result
    }

    /// Closes the program's input, gives it a moment, and kills all that is left. Returns how it ended.
    fn end(&self) -> String {
        drop(self.input.try_lock().map(|mut input| input.take()));
        let status = self.program.lock().expect("no panic").end(GRACE);
        status.map_or("it closed its output".into(), |status| status.to_string())
    }

    /// Has a signal asked the search to stop? One that is sent to both processes may reach the program first, so this waits a moment.
    fn is_interrupted_soon(&self) -> bool {
        let started = Instant::now();
        while !self.host.is_interrupted() && started.elapsed() < GRACE {
            thread::sleep(TICK);
        }
        self.host.is_interrupted()
    }
}

/// The main thread reads and writes the pipes itself, which is fastest. This one frees it by ending the program.
fn watch(shared: &Weak<Shared>, timeout: Duration) {
    let mut last_step = 0;
    let mut silence = Duration::ZERO;
    let mut since_interrupt = Duration::ZERO;
    // Ticks are counted in place of the time, so that a Ctrl-Z does not count as silence.
    while let Some(shared) = {
        thread::sleep(TICK);
        shared.upgrade()
    } {
        let host = &shared.host;
        let step = shared.steps.load(Relaxed);
        let is_waiting = step % 2 == 1;
        silence = if is_waiting && step == last_step { silence + TICK } else { Duration::ZERO };
        since_interrupt =
            if host.is_interrupted() { since_interrupt + TICK } else { Duration::ZERO };
        last_step = step;
        let is_at_limit = is_waiting && since_interrupt > GRACE
            || host.time_limit.is_some_and(|limit| silence >= limit.max(LEAST_WAIT));
        if is_at_limit || silence > timeout {
            let _ = shared.stop.set(if is_at_limit {
                NoReply::Limit
            } else if shared.program.lock().expect("no panic").is_suspended() {
                NoReply::Suspended
            } else {
                NoReply::Timeout
            });
            shared.end();
            return;
        }
    }
}
