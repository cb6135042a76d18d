//! Runs a user's solution or bot once on a given input, with limits on its time and on the size of its output.

use std::ffi::OsString;
use std::io::{self, Read};
use std::process::{ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use game_shell::text::{clipped, visible};
use wait4::Wait4;

use super::children::Children;
use super::launcher::Launcher;
use super::standard_input::StandardInput;
use crate::console::Console;
use crate::failure::Failure;

/// A program may print at most `2 * expected_bytes + SPARE_OUTPUT` bytes.
const SPARE_OUTPUT: usize = 1 << 20;
/// The number of bytes kept from the end of the program's standard error. This is about twice the size of the stack
/// trace that Java prints for a stack overflow.
const ERROR_TAIL: usize = 128 << 10;
const ERROR_LINES_SHOWN: usize = 10;
const STACK_FRAMES_SHOWN: usize = 2;
const POLL: Duration = Duration::from_millis(5);
/// How long to wait for a pipe to close after its writers have been killed.
const GRACE: Duration = Duration::from_secs(2);

/// Without `--timeout`, the wall-time limit is this multiple of the judge's CPU limit. The wall-time limit stops a
/// program that sleeps or blocks.
const WALL_FACTOR: u32 = 10;
/// How often the CPU time of a running program is read.
const CPU_POLL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
pub struct TimeLimits {
    /// The limit on the CPU time of the program and its children together.
    pub cpu: Option<Duration>,
    pub wall: Duration,
}

impl TimeLimits {
    /// Returns the limits for a contest problem whose online judge allows `judge_limit` of CPU time.
    ///
    /// If a `timeout` is given, it is the wall-time limit, and there is no CPU limit. This lets the user allow more
    /// time for a solution in a slower language.
    pub fn new(judge_limit: Duration, timeout: Option<Duration>) -> Self {
        Self {
            cpu: timeout.is_none().then_some(judge_limit),
            wall: timeout.unwrap_or(WALL_FACTOR * judge_limit),
        }
    }
}

/// A limit that a run exceeded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Cpu,
    Wall,
    Output,
}

/// The result of running the program once.
pub struct Run {
    pub status: ExitStatus,
    pub stop: Option<Limit>,
    pub output: Vec<u8>,
    /// The last `ERROR_TAIL` bytes of the program's standard error.
    pub errors: Vec<u8>,
    /// Whether the program read any of its input.
    pub has_read: bool,
    /// Whether the program printed nothing in the second half of its running time. Such silence suggests that the
    /// program had finished its work but did not exit.
    pub was_silent_at_the_end: bool,
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_memory: u64,
}

impl Run {
    /// Formats the last lines of the program's standard error for a report.
    ///
    /// Node.js, Java and Rust print the error message above the stack trace. A long trace would push the message out of
    /// the report, so only the top frames of each trace are kept.
    pub fn last_errors(&self) -> String {
        let errors = String::from_utf8_lossy(&self.errors);
        let mut lines = Vec::new();
        let mut frames = 0;
        for line in errors.lines().filter(|line| !line.trim().is_empty()) {
            frames = if is_stack_frame(line) { frames + 1 } else { 0 };
            if frames <= STACK_FRAMES_SHOWN {
                lines.push(format!("  {}\n", clipped(&line.replace('\t', " "), 120)));
            }
        }
        if lines.is_empty() {
            return String::new();
        }
        let shown = &lines[lines.len().saturating_sub(ERROR_LINES_SHOWN)..];
        format!("\nIts last error output:\n{}", shown.concat())
    }
}

/// Returns true for an indented line of a stack trace, such as `at pick (bot.js:1:43)` or `3: bot::pick`.
fn is_stack_frame(line: &str) -> bool {
    let first_word = line.split_whitespace().next().unwrap_or_default();
    let is_number =
        first_word.strip_suffix(':').is_some_and(|number| number.parse::<u32>().is_ok());
    line.starts_with(char::is_whitespace) && (first_word == "at" || is_number)
}

pub struct Runner<'a> {
    command: &'a [OsString],
    limits: TimeLimits,
    measures_memory: bool,
    children: Children,
    console: &'a Console,
}

impl<'a> Runner<'a> {
    pub fn new(command: &'a [OsString], limits: TimeLimits, console: &'a Console) -> Self {
        Self { command, limits, measures_memory: false, children: Children::adopt(), console }
    }

    /// Makes `Run::peak_memory` exclude the memory of this process.
    ///
    /// To do so, the runner may start a second copy of the current executable, which then starts the user's program
    /// (see `launcher.rs`). So do not call this method if the current executable is an interpreter, such as Python.
    pub fn measuring_memory(self) -> Self {
        Self { measures_memory: true, ..self }
    }

    pub fn run(&self, input: &[u8], expected_bytes: usize) -> Result<Run, Failure> {
        self.try_run(input, 2 * expected_bytes + SPARE_OUTPUT).map_err(|error| {
            let name = visible(&self.command[0].to_string_lossy());
            let help = match error.kind() {
                io::ErrorKind::NotFound => {
                    "\n  = help: write ./NAME for a program in this folder; no shell is used, so do \
                     not put the program and its arguments in one pair of quotes"
                }
                _ => "",
            };
            Failure::System(format!("cannot run `{name}`: {error}{help}"))
        })
    }

    fn try_run(&self, input: &[u8], max_output: usize) -> io::Result<Run> {
        let mut input = StandardInput::new(input)?;
        let (launcher, mut command) = if self.measures_memory {
            Launcher::command(self.command)?
        } else {
            Launcher::none(self.command)
        };
        command.stdin(input.0.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        let started = Instant::now();
        let mut child = Children::spawn(&mut command)?;
        let id = child.id();

        // Each pipe is read by its own thread, so that waiting on one pipe never blocks the other or the timer.
        let stdout = child.stdout.take();
        let stderr = child.stderr.take();
        let flooded = Arc::new(AtomicBool::new(false));
        let flood = Arc::clone(&flooded);
        let watchers = (|| {
            let output = in_background(move || {
                stdout.map(|pipe| read_head(pipe, max_output, started, &flood))
            })?;
            let errors = in_background(move || stderr.map(read_tail))?;
            Ok((output, errors, in_background(move || (child.wait4(), started.elapsed()))?))
        })();
        let (output, errors, exit) = watchers.inspect_err(|_: &io::Error| {
            Children::kill(id, true);
            self.children.kill_orphans();
        })?;

        let is_over = |cpu: Duration| self.limits.cpu.is_some_and(|limit| cpu > limit);
        let mut cpu = Duration::ZERO;
        let mut next_reading = CPU_POLL;
        let ended = loop {
            let ended = exit.recv_timeout(POLL).ok();
            let wall = started.elapsed();
            if ended.is_none() && wall >= next_reading {
                cpu = cpu.max(self.children.cpu_time());
                next_reading = wall + CPU_POLL;
            }
            let must_stop = flooded.load(Ordering::Relaxed) || self.console.interrupt.requested();
            if ended.is_some() || must_stop || is_over(cpu) || wall > self.limits.wall {
                break ended;
            }
        };
        // The usage that `wait4` reports leaves out descendants that are still running, so add their CPU time.
        let left_running = if ended.is_some() { self.children.cpu_time() } else { Duration::ZERO };
        Children::kill(id, ended.is_none());
        let (usage, wall) = ended.map_or_else(|| exit.recv().map_err(io::Error::other), Ok)?;
        self.children.kill_orphans();

        let wait4::ResUse { status, rusage } = launcher.correct(usage?)?;
        let cpu = cpu.max(rusage.utime + rusage.stime + left_running);
        let (output, last_output) = output.recv_timeout(GRACE).ok().flatten().unwrap_or_default();
        let errors = errors.recv_timeout(GRACE).ok().flatten().unwrap_or_default();
        let passed = [
            (output.len() > max_output, Limit::Output),
            (is_over(cpu), Limit::Cpu),
            (wall > self.limits.wall, Limit::Wall),
        ];
        Ok(Run {
            status,
            stop: passed.into_iter().find_map(|(is_passed, limit)| is_passed.then_some(limit)),
            output,
            errors,
            has_read: input.was_read()?,
            was_silent_at_the_end: last_output < wall / 2,
            cpu,
            wall,
            peak_memory: rusage.maxrss,
        })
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

/// Reads `pipe` until it closes, or until more than `most` bytes have arrived. If too many bytes arrived, sets
/// `flooded`. Returns the bytes, and the time at which the last byte arrived, measured from `started`.
fn read_head(
    mut pipe: impl Read,
    most: usize,
    started: Instant,
    flooded: &AtomicBool,
) -> (Vec<u8>, Duration) {
    let mut bytes = Vec::new();
    let mut more = [0; 1 << 13];
    let mut last = Duration::ZERO;
    while bytes.len() <= most {
        match pipe.read(&mut more) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => break,
            Ok(count) => {
                bytes.extend(&more[..count]);
                last = started.elapsed();
            }
        }
    }
    flooded.store(bytes.len() > most, Ordering::Relaxed);
    (bytes, last)
}

/// Reads `pipe` until it closes, and returns the last `ERROR_TAIL` bytes.
fn read_tail(mut pipe: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    while pipe.by_ref().take(1 << 16).read_to_end(&mut bytes).is_ok_and(|count| count > 0) {
        bytes.drain(..bytes.len().saturating_sub(ERROR_TAIL));
    }
    bytes
}
