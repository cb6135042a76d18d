//! The file that a solution gets as its standard input, as at a judge.

use std::fs::{File, FileTimes};
use std::io::{self, Seek, Write};
use std::time::SystemTime;

pub struct StandardInput(pub File);

impl StandardInput {
    pub fn new(bytes: &[u8]) -> io::Result<Self> {
        // A file in memory records when it is accessed, however the disks are mounted.
        #[cfg(target_os = "linux")]
        let mut file =
            File::from(rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)?);
        #[cfg(not(target_os = "linux"))]
        let mut file = tempfile::tempfile()?;
        file.write_all(bytes).and_then(|()| file.rewind())?;
        file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH))?;
        Ok(Self(file))
    }

    /// A plain read moves the position that the solution shares with us. One that opens `/dev/stdin` again, or maps
    /// the file, shows only in the time of the last access.
    pub fn was_read(&mut self) -> io::Result<bool> {
        Ok(self.0.stream_position()? > 0
            || self.0.metadata()?.accessed()? != SystemTime::UNIX_EPOCH)
    }
}
