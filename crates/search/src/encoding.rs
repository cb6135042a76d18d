//! The encoding that this crate's file formats share. Numbers are written in unsigned LEB128 (7 bits to a byte), and a
//! checksum detects damage.

use std::io::{self, Write};

const FNV_OFFSET_BASIS: u64 = 0xCBF2_9CE4_8422_2325;

fn add_to_checksum(sum: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(sum, |sum, &byte| (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}

/// Returns the 64-bit FNV-1a hash of `bytes`. Changing any single byte changes the hash.
pub(crate) fn checksum(bytes: &[u8]) -> u64 {
    add_to_checksum(FNV_OFFSET_BASIS, bytes)
}

/// Verifies the 8-byte checksum at the end of `bytes`. Returns the bytes before the checksum, or `None` if the checksum
/// is wrong.
pub(crate) fn checked(bytes: &[u8]) -> Option<&[u8]> {
    let (body, sum) = bytes.split_last_chunk()?;
    (checksum(body).to_le_bytes() == *sum).then_some(body)
}

/// Decodes `bytes` as a sequence of LEB128 numbers. Yields `None` for a number that is truncated or exceeds 64 bits.
#[inline]
pub(crate) fn numbers(bytes: &[u8]) -> impl Iterator<Item = Option<u64>> {
    let mut rest = bytes.iter();
    std::iter::from_fn(move || {
        let mut number = 0;
        let mut shift = 0;
        for &byte in rest.by_ref().take(10) {
            number |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Some((shift < 63 || byte < 2).then_some(number));
            }
            shift += 7;
        }
        (shift > 0).then_some(None)
    })
}

/// Writes a header, then a sequence of LEB128 numbers, and finally the checksum of all those bytes.
pub(crate) struct NumberWriter<'a> {
    out: &'a mut dyn Write,
    buffer: Vec<u8>,
    /// The checksum of the bytes that have been written to `out` so far.
    sum: u64,
}

impl<'a> NumberWriter<'a> {
    pub fn new(out: &'a mut dyn Write, first: &[u8]) -> Self {
        Self { out, buffer: first.into(), sum: FNV_OFFSET_BASIS }
    }

    #[inline]
    pub fn push(&mut self, mut number: u64) -> io::Result<()> {
        while number > 0x7F {
            self.buffer.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.buffer.push(number as u8);
        if self.buffer.len() > 1 << 16 { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sum = add_to_checksum(self.sum, &self.buffer);
        self.out.write_all(&self.buffer).map(|()| self.buffer.clear())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        self.out.write_all(&self.sum.to_le_bytes())
    }
}
