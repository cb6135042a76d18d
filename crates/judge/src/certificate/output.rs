//! Buffered output for a certificate, with a checksum and a size limit.

use std::hash::Hasher;
use std::io::{self, Write};

use fnv::FnvHasher;
use game_shell::report::{Searched, Stop};

/// The size of the largest certificate that `proof-check` accepts.
const MAX_BYTES: u64 = 1 << 30;
const BUFFER_BYTES: usize = 1 << 16;

pub(super) struct Output<W> {
    writer: W,
    /// The buffered bytes that have not been passed to `writer` yet.
    pub pending: Vec<u8>,
    written: u64,
    /// The checksum of the bytes passed to `writer` so far.
    checksum: FnvHasher,
    /// Called with the total number of bytes written, each time the buffer is emptied.
    progress: Box<dyn FnMut(u64)>,
}

impl<W: Write> Output<W> {
    pub fn new(writer: W, progress: Box<dyn FnMut(u64)>) -> Self {
        Self { writer, pending: Vec::new(), written: 0, checksum: FnvHasher::default(), progress }
    }

    pub fn len(&self) -> u64 {
        self.written + self.pending.len() as u64
    }

    #[inline]
    pub fn drain_if_long(&mut self) -> Searched<()> {
        if self.pending.len() < BUFFER_BYTES { Ok(()) } else { self.drain() }
    }

    fn drain(&mut self) -> Searched<()> {
        self.written = self.len();
        if self.written + size_of::<u64>() as u64 > MAX_BYTES {
            return Err(Stop::TooLarge("takes it over the limit of 1 GiB".into()));
        }
        self.writer.write_all(&self.pending).map_err(cannot_write)?;
        self.checksum.write(&self.pending);
        self.pending.clear();
        (self.progress)(self.written);
        Ok(())
    }

    /// Writes the buffered bytes, followed by the checksum.
    pub fn finish(mut self) -> Searched<()> {
        self.drain()?;
        self.writer.write_all(&self.checksum.finish().to_le_bytes()).map_err(cannot_write)
    }
}

fn cannot_write(error: io::Error) -> Stop {
    Stop::Failed(format!("cannot write the certificate: {error}"))
}
