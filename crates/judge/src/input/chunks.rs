//! Splits a byte stream into chunks of whole lines, converting UTF-16 to UTF-8.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytes;

use super::clean::LINE_ENDS;

const MAX_LINE_BYTES: usize = 1 << 20;
pub(super) const LINE_TOO_LONG: &str = "this line is longer than the limit of 1 MiB";
const READ_BYTES: usize = 32 << 10;

/// One or more whole lines of input, unmodified except that UTF-16 is converted to UTF-8.
#[derive(Clone, Debug)]
pub(super) struct Chunk {
    pub bytes: Arc<Vec<u8>>,
    /// The range of line numbers that this chunk covers. Lines are counted during parsing, so the end is not known at
    /// first. It stays `u64::MAX` until the next chunk is loaded.
    pub lines: Range<u64>,
}

impl Chunk {
    pub fn new(bytes: Vec<u8>, first_line: u64) -> Self {
        Self { bytes: Arc::new(bytes), lines: first_line..u64::MAX }
    }
}

pub(super) enum ReadFault {
    Unreadable(io::Error),
    /// A line exceeds the length limit. Contains the line's first bytes, for the error message.
    LongLine(Vec<u8>),
}

pub(super) struct Chunks {
    reader: Box<dyn Read>,
    /// The start of a line whose end has not been read yet.
    part_line: Vec<u8>,
    /// Whether the input starts with a UTF-16 byte-order mark. `None` until two bytes have been read.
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

    /// Stops reading, as if the input had ended.
    pub fn close(&mut self) {
        self.ended = true;
    }

    /// Returns the next chunk, or `None` at the end of the input. Blocks only until one line is complete, so that a
    /// typed case is answered immediately.
    pub fn next_chunk(&mut self) -> Result<Option<Vec<u8>>, ReadFault> {
        let mut bytes = std::mem::take(&mut self.part_line);
        while !self.ended {
            // Rescan the last two bytes, since a multi-byte line end may be split across reads.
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

    /// Rewinds the input. `chunks` must be all the bytes that `next_chunk` has returned. The returned reader yields
    /// those bytes again, followed by the rest of the input.
    pub fn put_back(self, mut chunks: Vec<u8>) -> Box<dyn Read> {
        chunks.extend(self.part_line);
        // Reading a terminal again after end-of-file would block.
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

/// Checks whether a line definitely ends just before the offset `end`. A CR may be the first half of a CRLF, so a CR
/// counts only if a byte other than LF follows it in `bytes`.
fn ends_line(bytes: &[u8], end: usize) -> bool {
    match bytes[end - 1] {
        b'\r' => bytes.get(end).is_some_and(|&next| next != b'\n'),
        b' '..=b'~' => false,
        _ => LINE_ENDS.iter().any(|ending| bytes[..end].ends_with(ending.as_bytes())),
    }
}
