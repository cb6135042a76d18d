//! Estimates how much heap memory a value owns, by measuring the data that its `Hash` implementation writes.

use std::hash::{Hash, Hasher};

/// The estimated extra bytes for each allocation: the allocator's bookkeeping, and unused capacity.
const ALLOCATION_OVERHEAD: usize = 32;
/// `str::hash` writes this byte after the text. The byte never occurs in UTF-8.
const END_OF_STRING: u8 = 0xff;

/// Estimates the heap bytes that `value` owns. Assumes that all owned data is hashed, as it is with a derived `Hash`.
#[inline]
pub(crate) fn heap_bytes<T: Hash>(value: &T) -> usize {
    if !std::mem::needs_drop::<T>() {
        return 0;
    }
    let mut hasher = Measuring { bytes: ALLOCATION_OVERHEAD / 2, strings: 0, follows_slice: false };
    value.hash(&mut hasher);
    // The hasher has counted only the text of each string. Assume that the first `String` is a field of `value`, so its
    // pointer, length and capacity are not on the heap. Assume that any further strings are elements of a `Vec`. Each
    // of those adds `size_of::<String>()` and the overhead of one allocation.
    let listed_strings = hasher.strings.saturating_sub(1);
    hasher.bytes + listed_strings * (size_of::<String>() + ALLOCATION_OVERHEAD)
}

/// A `Hasher` that adds up the size of its input instead of hashing it.
struct Measuring {
    bytes: usize,
    strings: usize,
    /// Whether the last write was a byte slice. The byte `END_OF_STRING` marks the end of a string only if it directly
    /// follows a slice.
    follows_slice: bool,
}

impl Hasher for Measuring {
    fn finish(&self) -> u64 {
        self.bytes as u64
    }

    fn write(&mut self, bytes: &[u8]) {
        // Add a quarter for the spare capacity of a `Vec` that has grown.
        self.bytes += bytes.len() + bytes.len() / 4;
        self.follows_slice = true;
    }

    fn write_u8(&mut self, byte: u8) {
        self.bytes += 1;
        self.strings += usize::from(self.follows_slice && byte == END_OF_STRING);
        self.follows_slice = false;
    }

    /// A derived `Hash` writes an enum's discriminant as an `isize`, but in memory it usually takes one byte.
    fn write_isize(&mut self, _: isize) {
        self.bytes += 1;
        self.follows_slice = false;
    }

    /// A collection hashes its length first, so each `usize` is counted as one allocation.
    fn write_usize(&mut self, _: usize) {
        self.bytes += ALLOCATION_OVERHEAD;
        self.follows_slice = false;
    }
}
