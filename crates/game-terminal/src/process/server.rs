//! A program that runs beside this one for as long as it is needed, and answers requests.

use std::io;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::children::Children;

/// A running program. When this is dropped, the program is killed with all the processes that it started.
///
/// On Unix it leads a process group, which is killed even if this process is. On Linux, [`end`](Self::end) also finds
/// the processes that have left that group: it kills every child that this process has gained since the program started.
pub struct Server {
    program: Child,
    children: Children,
    /// Kills the program's group if this process dies first.
    guard: Option<Child>,
    state: State,
}

enum State {
    Running,
    /// With its status, unless it had to be killed.
    Ended(Option<ExitStatus>),
}

impl Server {
    /// Starts `command`, and returns the pipes to its standard input and from its standard output too.
    ///
    /// # Errors
    ///
    /// The program could not be started.
    pub fn start(command: &mut Command) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let children = Children::adopt();
        let mut program = Children::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let input = program.stdin.take().expect("it is piped");
        let output = program.stdout.take().expect("it is piped");
        let mut server = Self { program, children, guard: None, state: State::Running };
        server.guard = Children::guard(server.program.id())?;
        Ok((server, input, output))
    }

    /// Has a signal suspended the program? That happens when it reads from the terminal, or changes its settings.
    pub fn is_suspended(&self) -> bool {
        matches!(self.state, State::Running) && Children::is_suspended(self.program.id())
    }

    /// Gives the program the time of `grace` to end by itself, and kills all that is left.
    /// Returns the program's status, unless it had to be killed.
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
