//! A certificate's bytes on their way out.

use std::io::{self, Write};

use search::Error;

/// The checker reads no more than this.
const MAX_BYTES: u64 = 1 << 30;
const BUFFER_BYTES: usize = 1 << 16;

/// Why a case has no certificate. `M` is the move.
#[derive(Debug)]
pub enum NotCertified<M> {
    /// A limit on the case was reached.
    Limit,
    /// The same, or the memory ran out, when a strategy had come so far.
    Partial(search::StrategyPart),
    /// The file would be larger than the format allows.
    TooLarge,
    /// The search failed, other than by a limit.
    Search(Error<M>),
    /// A write failed.
    Write(io::Error),
}

impl<M> From<Error<M>> for NotCertified<M> {
    fn from(error: Error<M>) -> Self {
        match error {
            Error::Unproven(so_far) => so_far.strategy.map_or(Self::Limit, Self::Partial),
            Error::StrategyTooLarge(part) => Self::Partial(part),
            error => Self::Search(error),
        }
    }
}

pub(super) struct Output<W> {
    writer: W,
    /// Not yet written.
    pub pending: Vec<u8>,
    written: u64,
    /// 64-bit FNV-1a of what is written.
    checksum: u64,
    /// Hears of the size so far, now and then.
    progress: Box<dyn FnMut(u64)>,
}

impl<W: Write> Output<W> {
    pub fn new(writer: W, progress: Box<dyn FnMut(u64)>) -> Self {
        Self { writer, pending: Vec::new(), written: 0, checksum: 0xCBF2_9CE4_8422_2325, progress }
    }

    pub fn len(&self) -> u64 {
        self.written + self.pending.len() as u64
    }

    #[inline]
    pub fn drain_if_long<M>(&mut self) -> Result<(), NotCertified<M>> {
        if self.pending.len() < BUFFER_BYTES { Ok(()) } else { self.drain() }
    }

    fn drain<M>(&mut self) -> Result<(), NotCertified<M>> {
        self.written = self.len();
        if self.written + size_of::<u64>() as u64 > MAX_BYTES {
            return Err(NotCertified::TooLarge);
        }
        self.writer.write_all(&self.pending).map_err(NotCertified::Write)?;
        let add = |sum: u64, byte: u8| (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        self.checksum = self.pending.drain(..).fold(self.checksum, add);
        (self.progress)(self.written);
        Ok(())
    }

    /// Ends with the checksum.
    pub fn finish<M>(mut self) -> Result<W, NotCertified<M>> {
        self.drain()?;
        self.writer.write_all(&self.checksum.to_le_bytes()).map_err(NotCertified::Write)?;
        Ok(self.writer)
    }
}
