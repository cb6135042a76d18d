//! The standard input of a user's program. Online judges supply the input as a file rather than a pipe, so this module
//! does the same.

use std::fs::{File, FileTimes};
use std::io::{self, Seek, Write};
use std::time::SystemTime;

pub struct StandardInput(pub File);

impl StandardInput {
    pub fn new(bytes: &[u8]) -> io::Result<Self> {
        // Use an in-memory file, because `was_read` needs the file's access time. An in-memory file records that time
        // even if the disks are mounted with `noatime`.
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
    /// An ordinary read advances the file offset, which the program shares with the current process. But the offset
    /// does not move if the program reopens `/dev/stdin` or maps the file into memory, so the file's access time is
    /// checked too.
    pub fn was_read(&mut self) -> io::Result<bool> {
        Ok(self.0.stream_position()? > 0
            || self.0.metadata()?.accessed()? != SystemTime::UNIX_EPOCH)
    }
}
