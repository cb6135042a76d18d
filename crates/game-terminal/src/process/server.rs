//! A long-running child program that answers requests over its standard input and output.

use std::io;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::children::Children;

/// A running child program. Dropping the `Server` kills the program and all the processes that it started.
///
/// On Unix the program has its own process group. That group is killed even if the current process dies without
/// dropping the `Server`.
///
/// On Linux, [`end`](Self::end) also kills any descendants that have left the group. When the parent of such a
/// descendant dies, the descendant becomes a child of the current process. To catch them all, `end` kills every child
/// that the current process has gained since the program started.
pub struct Server {
    program: Child,
    children: Children,
    /// A helper process that kills the program's process group if the current process dies first.
    guard: Option<Child>,
    state: State,
}

enum State {
    Running,
    /// Contains the exit status, or `None` if the program had to be killed.
    Ended(Option<ExitStatus>),
}

impl Server {
    /// Starts `command`. Returns the server, a pipe to the program's standard input, and a pipe from its standard
    /// output.
    ///
    /// # Errors
    ///
    /// Fails if the program cannot be started.
    pub fn start(command: &mut Command) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let children = Children::adopt();
        let mut program = Children::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let input = program.stdin.take().expect("it is piped");
        let output = program.stdout.take().expect("it is piped");
        let mut server = Self { program, children, guard: None, state: State::Running };
        server.guard = Children::guard(server.program.id())?;
        Ok((server, input, output))
    }

    /// Returns true if a signal has suspended the program. The system sends such a signal when the program reads from
    /// the terminal or changes the terminal's settings.
    pub fn is_suspended(&self) -> bool {
        matches!(self.state, State::Running) && Children::is_suspended(self.program.id())
    }

    /// Waits up to `grace` for the program to exit, and then kills it and any remaining descendants. Returns the exit
    /// status, or `None` if the program had to be killed.
    pub fn end(&mut self, grace: Duration) -> Option<ExitStatus> {
        if let State::Ended(status) = self.state {
            return status;
        }
        let started = Instant::now();
        while matches!(self.program.try_wait(), Ok(None)) && started.elapsed() < grace {
            thread::sleep(Duration::from_millis(1));
        }
        let status = self.program.try_wait().ok().flatten();
        Children::kill(self.program.id(), status.is_none());
        for child in self.guard.iter_mut().chain([&mut self.program]) {
            if child.kill().is_ok() {
                let _ = child.wait();
            }
        }
        self.children.kill_orphans();
        self.state = State::Ended(status);
        status
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.end(Duration::ZERO);
    }
}
