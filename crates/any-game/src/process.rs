//! The running rules program: lines in, lines out, and a watchdog that ends a wait which goes on too long.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::thread;
use std::time::{Duration, Instant};

use game_cli::Host;

pub const MOST_REPLY_BYTES: usize = 16 << 20;
const TICK: Duration = Duration::from_millis(25);
/// The time that a program gets to end by itself, and a search to stop by itself after Ctrl-C.
const GRACE: Duration = Duration::from_millis(250);
/// A shorter time limit stops the search between two replies. To end the program would cost the later cases their answers.
const LEAST_WAIT: Duration = Duration::from_secs(1);

/// Why there is no reply.
pub enum NoReply {
    /// The user's limit was reached, or Ctrl-C was pressed. That is no fault of the rules.
    Limit,
    Timeout,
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
    /// The program, and on Unix its guard.
    children: Mutex<Vec<Child>>,
    /// It goes up as each read or write begins and ends, so it is odd during a wait.
    steps: AtomicU64,
    /// Set when the watchdog ends the program: true for a limit, and false for the timeout.
    is_at_limit: OnceLock<bool>,
}

impl Process {
    /// Its standard error is ours, so the message of a crash reaches the user as it is.
    pub fn start(words: &[String], timeout: Duration, host: Arc<Host>) -> io::Result<Self> {
        let (mut command, mut children) = (Command::new(&words[0]), Vec::new());
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        // The guard leads the program's process group, and kills all of it when its input ends. That happens however we die.
        #[cfg(unix)]
        {
            use std::os::unix::process::CommandExt;
            let mut guard = Command::new("/bin/sh");
            guard.args(["-c", "read _; kill -9 0"]).stdin(Stdio::piped()).process_group(0);
            children.push(guard.spawn()?);
            command.process_group(children[0].id() as i32);
        }
        let mut program = command.spawn()?;
        let output = BufReader::new(program.stdout.take().expect("it is piped"));
        let input = Mutex::new(program.stdin.take());
        children.insert(0, program);
        let (children, steps, is_at_limit) = (children.into(), 0.into(), OnceLock::new());
        let shared = Arc::new(Shared { input, children, steps, is_at_limit });
        let watched = Arc::downgrade(&shared);
        thread::Builder::new().spawn(move || watch(&watched, timeout, &host))?;
        Ok(Self { output, shared })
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
        match self.shared.is_at_limit.get() {
            None if is_whole && is_last && !self.output.buffer().is_empty() => {
                line.push(b'\n');
                line.extend(self.output.buffer());
                Err(NoReply::TooMany)
            }
            None if is_whole => Ok(()),
            None if line.len() == MOST_REPLY_BYTES => Err(NoReply::TooLong),
            None => Err(NoReply::Ended(self.shared.end())),
            Some(true) => Err(NoReply::Limit),
            Some(false) if line.is_empty() => Err(NoReply::Timeout),
            Some(false) => Err(NoReply::NotFlushed),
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
        let (mut children, started) = (self.children.lock().expect("no panic"), Instant::now());
        while matches!(children[0].try_wait(), Ok(None)) && started.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(1));
        }
        let status = children[0].try_wait().ok().flatten();
        let _ = children[0].kill();
        // To wait for the guard closes its input.
        children.iter_mut().for_each(|child| drop(child.wait()));
        status.map_or("it closed its output".into(), |status| status.to_string())
    }
}

/// The main thread reads and writes the pipes itself, which is fastest. This one frees it by ending the program.
fn watch(shared: &Weak<Shared>, timeout: Duration, host: &Host) {
    let (mut last_step, mut silence, mut since_interrupt) = (0, Duration::ZERO, Duration::ZERO);
    // Ticks are counted in place of the time, so that a Ctrl-Z does not count as silence.
    while let Some(shared) = {
        thread::sleep(TICK);
        shared.upgrade()
    } {
        let step = shared.steps.load(Relaxed);
        let is_waiting = step % 2 == 1;
        silence = if is_waiting && step == last_step { silence + TICK } else { Duration::ZERO };
        since_interrupt =
            if host.is_interrupted() { since_interrupt + TICK } else { Duration::ZERO };
        last_step = step;
        let is_at_limit = is_waiting && since_interrupt > GRACE
            || host.time_limit.is_some_and(|limit| silence >= limit.max(LEAST_WAIT));
        if is_at_limit || silence > timeout {
            let _ = shared.is_at_limit.set(is_at_limit);
            shared.end();
            return;
        }
    }
}
