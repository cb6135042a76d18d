//! Exchanges requests and replies with the user's rules program, and turns each failure into an error message.

use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use game_cli::Host;

use crate::process::{MOST_REPLY_BYTES, NoReply, Process};
use crate::protocol::{Text, WHERE_TO_DEBUG};

const HOW_TO_FLUSH: &str = "help: end each reply with a newline, and flush it: \
    `print(…, flush=True)` in Python, `std::endl` in C++, `fflush(stdout)` in C";

pub struct Connection {
    pub host: Arc<Host>,
    process: Process,
    /// The last line that was read.
    line: Vec<u8>,
    /// The number of replies that the program still has to send.
    due: usize,
    /// Why the connection failed, or `None` if it still works. The `bool` is true if the rules program is to blame. The
    /// `String` is the message for the user.
    end: Option<(bool, String)>,
}

impl Connection {
    pub fn start(mut command: Command, timeout: Duration, host: Host) -> Self {
        let host = Arc::new(host);
        let process = Process::start(&mut command, timeout, host.clone()).unwrap_or_else(|error| {
            host.fail(&format!("cannot run `{}`: {error}", command.get_program().display()))
        });
        Self { host, process, line: Vec::new(), due: 1, end: None }
    }

    pub fn send(&mut self, positions: &[&Text]) {
        if self.end.is_some() {
            self.stop();
        }
        self.due = positions.len();
        self.process.send(&positions.iter().flat_map(|text| [text, "\n"]).collect::<String>());
    }

    /// Reads the program's next line of output, and parses that line with `read`.
    ///
    /// The line is the program's reply about `position`. If `position` is `None`, the line is the header, which the
    /// program prints at startup to describe the game.
    ///
    /// On any failure this function does not return: see [`stop`](Self::stop).
    pub fn receive<T>(
        &mut self,
        position: Option<&str>,
        read: impl FnOnce(&[u8]) -> Result<T, String>,
    ) -> T {
        self.due -= 1;
        let received = self.process.receive(&mut self.line, self.due == 0);
        let is_fault = !matches!(received, Err(NoReply::Limit | NoReply::Interrupted));
        let (cause, help) = match received.map(|()| read(&self.line)) {
            Ok(Ok(reply)) => return reply,
            Ok(Err(cause)) => (format!("the rules gave a bad reply: {cause}"), None),
            Err(NoReply::Limit) => {
                ("the rules were stopped before they replied".into(), Some(HOW_TO_FLUSH))
            }
            Err(NoReply::Interrupted) => ("the rules program was interrupted too".into(), None),
            Err(NoReply::Suspended) => (
                "the rules were suspended before they replied".into(),
                Some(
                    "help: the system suspends a rules program that uses the terminal, as a debugger or a password prompt does",
                ),
            ),
            Err(NoReply::Timeout) => (
                "the rules did not reply in time; if they are slow, raise --reply-timeout".into(),
                Some(HOW_TO_FLUSH),
            ),
            Err(NoReply::NotFlushed) => {
                ("the rules did not flush their reply".into(), Some(HOW_TO_FLUSH))
            }
            Err(NoReply::TooMany) => (
                format!("the rules printed more lines than were asked for; {WHERE_TO_DEBUG}"),
                None,
            ),
            Err(NoReply::TooLong) => {
                (format!("a reply is over the limit of {} MiB", MOST_REPLY_BYTES >> 20), None)
            }
            Err(NoReply::Ended(how)) => {
                (format!("the rules program ended before it replied ({how})"), None)
            }
        };
        let about =
            position.map_or("about: its first line".into(), |text| format!("position: {text}"));
        let reply = String::from_utf8_lossy(&self.line).trim_end().replace('\n', "⏎");
        let reply = (is_fault && !reply.is_empty()).then(|| format!("reply: {reply}"));
        let notes = [Some(about), reply, help.map(String::from)].into_iter().flatten();
        self.end = Some((is_fault, notes.fold(cause, |message, note| message + "\n  = " + &note)));
        self.stop()
    }

    /// Aborts the search by unwinding the stack. If the rules program is to blame, the whole command fails. Otherwise
    /// the position that was being solved is reported as unproven.
    fn stop(&self) -> ! {
        match self.end.as_ref().expect("it has ended") {
            (true, message) => self.host.fail(message),
            (false, message) => self.host.give_up(message),
        }
    }
}
