//! Opens the input, which is a file or standard input.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};
use std::path::Path;

use game_shell::text::{FAINT, paint};

use crate::console::tell;
use crate::failure::Failure;
use crate::folders::shown;

/// [`Source::is_blank`] gives up, and returns false, after this many bytes of whitespace.
const MOST_BLANK_BYTES: usize = 16 << 20;

pub struct Source {
    pub name: String,
    pub bytes: Box<dyn Read>,
    /// Whether a person is typing the input at a terminal.
    pub is_typed: bool,
}

impl Source {
    /// Opens `file`, or standard input if `file` is `None` or `-`. Shows `prompt` if the input comes from a terminal.
    pub fn open(file: Option<&Path>, prompt: &str) -> Result<Self, Failure> {
        let Some(path) = file.filter(|path| path.as_os_str() != "-") else {
            let is_typed = io::stdin().is_terminal();
            if is_typed {
                tell(paint(FAINT, prompt));
            }
            return Ok(Self { name: "<stdin>".into(), bytes: Box::new(io::stdin()), is_typed });
        };
        let refuse =
            |cause: String| Failure::System(format!("cannot read {}: {cause}", shown(path)));
        if path.is_dir() {
            return Err(refuse("it is a folder; name a file in it".into()));
        }
        let file = File::open(path).map_err(|error| refuse(error.to_string()))?;
        Ok(Self { name: path.to_string_lossy().into(), bytes: Box::new(file), is_typed: false })
    }

    /// Returns standard input if it is redirected from a file or a pipe. Nothing is read from it yet.
    pub fn redirected() -> Option<Self> {
        is_redirected().then(|| Self {
            name: "<stdin>".into(),
            bytes: Box::new(io::stdin()),
            is_typed: false,
        })
    }

    /// Returns true if the input is empty or all whitespace. If the input is not blank, the bytes read by this check
    /// are put back, so that the input can still be read from its start.
    pub fn is_blank(&mut self) -> bool {
        let mut bytes = BufReader::new(std::mem::replace(&mut self.bytes, Box::new(io::empty())));
        let mut start = Vec::new();
        while let Ok(more) = bytes.fill_buf()
            && more.trim_ascii().is_empty()
            && start.len() < MOST_BLANK_BYTES
        {
            if more.is_empty() {
                return true;
            }
            start.extend(more);
            bytes.consume(bytes.buffer().len());
        }
        self.bytes = Box::new(Cursor::new(start).chain(bytes));
        false
    }
}

/// Returns true if standard input is a file or a pipe. A socket counts too, because Node.js and some shells implement
/// pipes with sockets.
#[cfg(unix)]
fn is_redirected() -> bool {
    use rustix::fs::{FileType, fstat};
    let kind = fstat(io::stdin()).map(|file| FileType::from_raw_mode(file.st_mode));
    matches!(kind, Ok(FileType::RegularFile | FileType::Fifo | FileType::Socket))
}

#[cfg(not(unix))]
fn is_redirected() -> bool {
    !io::stdin().is_terminal()
}
