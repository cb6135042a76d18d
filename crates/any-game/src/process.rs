//! Sends lines to the user's rules program, and reads its replies. A watchdog thread kills the program if a read or a
//! write blocks for too long.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout, Command};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::thread;
use std::time::{Duration, Instant};

use game_cli::{Host, Server};

pub const MOST_REPLY_BYTES: usize = 16 << 20;
/// How often the watchdog wakes up.
const TICK: Duration = Duration::from_millis(25);
/// How long to wait before killing the program. There are two such waits:
///
/// - for the program to exit, after its input has been closed;
/// - for a pending reply, after Ctrl-C.
const GRACE: Duration = Duration::from_millis(250);
/// Keeps a very short `--time-limit` from killing the program.
///
/// The watchdog enforces the time limit only when a single reply takes `max(time_limit, LEAST_WAIT)`. If replies are
/// faster, the search stops by itself between two of them. That is better, because a killed program cannot answer for
/// the remaining positions in the user's input.
const LEAST_WAIT: Duration = Duration::from_secs(1);

/// The reason why no usable reply was received.
#[derive(Clone)]
pub enum NoReply {
    /// The watchdog killed the program because of `--time-limit` or Ctrl-C. This is not an error in the rules.
    Limit,
    /// The signal that interrupted the search also killed the program. This is not an error in the rules.
    Interrupted,
    Timeout,
    /// The wait for a reply timed out while the program was suspended by a signal.
    Suspended,
    /// The wait timed out, so the watchdog closed the program's input. Only then did the reply arrive. The program had
    /// probably printed the reply without flushing it.
    NotFlushed,
    TooLong,
    /// The program printed more lines than were requested, so replies can no longer be matched to positions.
    TooMany,
    /// The program exited or closed its output. The string says which, and includes any exit status.
    Ended(String),
}

pub struct Process {
    output: BufReader<ChildStdout>,
    shared: Arc<Shared>,
}

/// The state that is shared with the watchdog thread.
struct Shared {
    input: Mutex<Option<ChildStdin>>,
    program: Mutex<Server>,
    host: Arc<Host>,
    /// A counter that is incremented before and after each read or write. So the counter is odd while a read or write
    /// is in progress.
    steps: AtomicU64,
    /// The reason why the watchdog killed the program, if it did.
    stop: OnceLock<NoReply>,
}

impl Process {
    /// Starts the program and its watchdog. The program inherits our standard error, so the user sees its crash
    /// messages unchanged.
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

    /// Writes `lines` to the program. A write error is ignored here, because the next `receive` reports that the
    /// program has ended.
    pub fn send(&self, lines: &str) {
        if let Ok(Some(input)) = self.shared.input.lock().as_deref_mut() {
            let _ = self.shared.waiting(|| input.write_all(lines.as_bytes()));
        }
    }

    /// Reads one reply into `line`. `is_last` is true if this is the last reply that was requested. In that case, it is
    /// an error if more output is already waiting in the buffer.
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
    /// Runs `wait`, which is a blocking read or write. Increments `steps` before and after, so that the watchdog can
    /// tell how long the call has been blocked.
    fn waiting<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.steps.fetch_add(1, Relaxed);
        let result = wait();
        self.steps.fetch_add(1, Relaxed);
        result
    }

    /// Closes the program's input, and waits up to `GRACE` for the program to exit. Then kills the program and any
    /// processes that it started. Returns a description of how the program ended.
    fn end(&self) -> String {
        drop(self.input.try_lock().map(|mut input| input.take()));
        let status = self.program.lock().expect("no panic").end(GRACE);
        status.map_or("it closed its output".into(), |status| status.to_string())
    }

    /// Waits up to `GRACE` for a signal to interrupt the search, and returns true if one does. The wait is needed
    /// because a signal that is sent to both this process and the rules program may reach the rules program first.
    fn is_interrupted_soon(&self) -> bool {
        let started = Instant::now();
        while !self.host.is_interrupted() && started.elapsed() < GRACE {
            thread::sleep(TICK);
        }
        self.host.is_interrupted()
    }
}

/// Runs the watchdog. The main thread uses blocking I/O on the pipes, because that is fastest, but blocking I/O has no
/// timeout. So when the main thread has waited too long, the watchdog unblocks it by killing the rules program.
fn watch(shared: &Weak<Shared>, timeout: Duration) {
    let mut last_step = 0;
    let mut silence = Duration::ZERO;
    let mut since_interrupt = Duration::ZERO;
    // Count ticks instead of reading the clock, so that time spent suspended by Ctrl-Z does not count towards the
    // timeout.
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
