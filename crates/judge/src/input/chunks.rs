//! Bytes in, chunks of whole lines out.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytes;

use super::clean::LINE_ENDS;

const MAX_LINE_BYTES: usize = 1 << 20;
pub(super) const LINE_TOO_LONG: &str = "this line is longer than the limit of 1 MiB";
const READ_BYTES: usize = 32 << 10;

/// Whole lines as they were read, but in UTF-8 if they were UTF-16.
#[derive(Clone, Debug)]
pub(super) struct Chunk {
    pub bytes: Arc<Vec<u8>>,
    /// Their numbers. The end is open until the next chunk is loaded.
    pub lines: Range<u64>,
}

impl Chunk {
    pub fn new(bytes: Vec<u8>, first_line: u64) -> Self {
        Self { bytes: Arc::new(bytes), lines: first_line..u64::MAX }
    }
}

pub(super) enum ReadFault {
    Unreadable(io::Error),
    /// The start of the line.
    LongLine(Vec<u8>),
}

pub(super) struct Chunks {
    reader: Box<dyn Read>,
    /// What has been read of a line whose end has not come yet.
    part_line: Vec<u8>,
    /// Unknown until two bytes have come.
    is_utf16: Option<bool>,
    ended: bool,
}

impl Chunks {
    pub fn new(reader: Box<dyn Read>) -> Self {
        Self { reader, part_line: Vec::new(), is_utf16: None, ended: false }
    }

    pub fn is_utf16(&self) -> bool {
        self.is_utf16 == Some(true)
    }

    pub fn has_part_line(&self) -> bool {
        !self.part_line.is_empty()
    }

    /// Reads no more.
    pub fn close(&mut self) {
        self.ended = true;
    }

    /// Waits for no more than one whole line.
    pub fn next_chunk(&mut self) -> Result<Option<Vec<u8>>, ReadFault> {
        let mut bytes = std::mem::take(&mut self.part_line);
        while !self.ended {
            // A line end may have begun in the last bytes.
            let seen = if self.is_utf16.is_some() { bytes.len().saturating_sub(2) } else { 0 };
            self.read_more(&mut bytes).inspect_err(|_| self.close())?;
            let mut ends = (seen + 1..=bytes.len()).filter(|&end| ends_line(&bytes, end));
            let first = ends.next();
            let line = &bytes[..first.unwrap_or(bytes.len())];
            let ending = LINE_ENDS.iter().find(|ending| line.ends_with(ending.as_bytes()));
            if line.len() - ending.map_or(0, |ending| ending.len()) > MAX_LINE_BYTES {
                self.close();
                return Err(ReadFault::LongLine(bytes[..240].to_vec()));
            }
            if let Some(last) = ends.next_back().or(first).filter(|_| !self.ended) {
                self.part_line = bytes.split_off(last);
                break;
            }
        }
        Ok((!bytes.is_empty()).then_some(bytes))
    }

    /// The `chunks` that were read, followed by all that was not.
    pub fn put_back(self, mut chunks: Vec<u8>) -> Box<dyn Read> {
        chunks.extend(self.part_line);
        // A terminal that has ended once would wait again.
        Box::new(io::Cursor::new(chunks).chain(self.reader.take(if self.ended {
            0
        } else {
            u64::MAX
        })))
    }

    fn read_more(&mut self, bytes: &mut Vec<u8>) -> Result<(), ReadFault> {
        let old = bytes.len();
        bytes.resize(old + READ_BYTES, 0);
        let count = loop {
            match self.reader.read(&mut bytes[old..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                count => break count.map_err(ReadFault::Unreadable)?,
            }
        };
        bytes.truncate(old + count);
        self.ended = count == 0;

        if self.is_utf16.is_none() && bytes.len() >= 2 {
            self.is_utf16 = Some(matches!(bytes[..2], [0xFF, 0xFE] | [0xFE, 0xFF]));
            if self.is_utf16() {
                let rest = std::mem::replace(&mut self.reader, Box::new(io::empty()));
                let all = io::Cursor::new(std::mem::take(bytes)).chain(rest);
                self.reader = Box::new(DecodeReaderBytes::new(all));
            }
        }
        Ok(())
    }
}

/// Is it certain that a line ends just before `end`? After a CR, that takes seeing the next byte.
fn ends_line(bytes: &[u8], end: usize) -> bool {
    match bytes[end - 1] {
        b'\r' => bytes.get(end).is_some_and(|&next| next != b'\n'),
        b' '..=b'~' => false,
        _ => LINE_ENDS.iter().any(|ending| bytes[..end].ends_with(ending.as_bytes())),
    }
}
