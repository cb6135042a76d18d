//! The standard input of a user's program. The input is a file and not a pipe, as on an online judge.

use std::fs::{File, FileTimes};
use std::io::{self, Seek, Write};
use std::time::SystemTime;

pub struct StandardInput(pub File);

impl StandardInput {
    pub fn new(bytes: &[u8]) -> io::Result<Self> {
        // `was_read` needs the access time. An in-memory file records it even if the disks are mounted with `noatime`.
        #[cfg(target_os = "linux")]
        let mut file =
            File::from(rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)?);
        #[cfg(not(target_os = "linux"))]
        let mut file = tempfile::tempfile()?;
        file.write_all(bytes).and_then(|()| file.rewind())?;
        file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH))?;
        Ok(Self(file))
    }

    /// Returns true if the program has read from the file.
    ///
    /// An ordinary read advances the file offset, which the program shares with this process. Reopening `/dev/stdin` or
    /// mapping the file does not, so the access time is checked too.
    pub fn was_read(&mut self) -> io::Result<bool> {
        Ok(self.0.stream_position()? > 0
            || self.0.metadata()?.accessed()? != SystemTime::UNIX_EPOCH)
    }
}
