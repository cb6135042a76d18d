//! Runs a program that may do anything, in bounded time and memory.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use game_kit::internal::visible;
use wait4::Wait4;

use super::children::Children;
use crate::console::Console;
use crate::failure::Failure;

pub(super) const MAX_OUTPUT: usize = 1 << 20;
const ERROR_TAIL: usize = 2048;
const POLL: Duration = Duration::from_millis(5);
/// How long to wait for a pipe to close after its writers have been killed.
const GRACE: Duration = Duration::from_secs(2);

pub(super) struct Run {
    pub status: ExitStatus,
    pub timed_out: bool,
    /// At most one byte more than [`MAX_OUTPUT`].
    pub output: Vec<u8>,
    /// The end of what it wrote to standard error.
    pub errors: Vec<u8>,
    pub time: Duration,
    pub peak_memory: u64,
}

pub(super) struct Runner<'a> {
    command: &'a [OsString],
    pub timeout: Duration,
    children: Children,
    console: &'a Console,
}

impl<'a> Runner<'a> {
    pub fn new(command: &'a [OsString], timeout: Duration, console: &'a Console) -> Self {
        Self { command, timeout, children: Children::adopt(), console }
    }

    pub fn run(&self, input: &str) -> Result<Run, Failure> {
        self.try_run(input).map_err(|error| {
            let name = visible(&self.command[0].to_string_lossy());
            let help = match error.kind() {
                io::ErrorKind::NotFound => {
                    "\n  = help: write ./NAME for a program in this folder; there is no shell, so give \
                     each argument as a word of its own"
                }
                _ => "",
            };
            Failure::System(format!("cannot run `{name}`: {error}{help}"))
        })
    }

    fn try_run(&self, input: &str) -> io::Result<Run> {
        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let started = Instant::now();
        let mut child = Children::spawn(&mut command)?;
        let id = child.id();

        // Each pipe has a thread, so the program can neglect any of them without blocking us.
        let (stdin, stdout, stderr) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (input, flooded) = (input.to_owned(), Arc::new(AtomicBool::new(false)));
        let flood = Arc::clone(&flooded);
        let watchers = (|| {
            in_background(move || stdin.map(|mut pipe| pipe.write_all(input.as_bytes())))?;
            let output = in_background(move || stdout.map(|pipe| read_head(pipe, &flood)))?;
            let errors = in_background(move || stderr.map(read_tail))?;
            Ok((output, errors, in_background(move || (child.wait4(), started.elapsed()))?))
        })();
        let (output, errors, exit) = watchers.inspect_err(|_: &io::Error| {
            Children::kill(id, true);
            self.children.kill_orphans();
        })?;

        let ended = loop {
            let ended = exit.recv_timeout(POLL).ok();
            let must_stop = flooded.load(Ordering::Relaxed) || self.console.interrupt.requested();
            if ended.is_some() || must_stop || started.elapsed() > self.timeout {
                break ended;
            }
        };
        Children::kill(id, ended.is_none());
        let (usage, time) = ended.map_or_else(|| exit.recv().map_err(io::Error::other), Ok)?;
        self.children.kill_orphans();

        let usage = usage?;
        let [output, errors] = [output, errors]
            .map(|pipe| pipe.recv_timeout(GRACE).ok().flatten().unwrap_or_default());
        let (status, peak_memory) = (usage.status, usage.rusage.maxrss);
        Ok(Run { status, timed_out: time > self.timeout, output, errors, time, peak_memory })
    }
}

fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<mpsc::Receiver<T>> {
    let (sender, receiver) = mpsc::channel();
    match thread::Builder::new().spawn(move || sender.send(work()).is_ok()) {
        Ok(_) => Ok(receiver),
        Err(error) => Err(io::Error::other(format!("the system refused a thread: {error}"))),
    }
}

fn read_head(pipe: impl Read, flooded: &AtomicBool) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = pipe.take(MAX_OUTPUT as u64 + 1).read_to_end(&mut bytes);
    flooded.store(bytes.len() > MAX_OUTPUT, Ordering::Relaxed);
    bytes
}

fn read_tail(mut pipe: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    while pipe.by_ref().take(1 << 16).read_to_end(&mut bytes).is_ok_and(|count| count > 0) {
        bytes.drain(..bytes.len().saturating_sub(ERROR_TAIL));
    }
    bytes
}
