//! Estimates how much heap memory a value owns, from what it feeds to its `Hash`.

use std::hash::{Hash, Hasher};

/// What the allocator adds, and room that a list has not used yet.
const ALLOCATION_OVERHEAD: usize = 32;
/// A string hashes its bytes and then this one, which no text contains.
const END_OF_STRING: u8 = 0xff;

/// About how much of the heap `value` owns. This assumes that all it owns goes into its hash, as with a derived `Hash`.
#[inline]
pub(crate) fn heap_bytes<T: Hash>(value: &T) -> usize {
    if !std::mem::needs_drop::<T>() {
        return 0;
    }
    let mut hasher = Measuring { bytes: ALLOCATION_OVERHEAD / 2, strings: 0, follows_slice: false };
    value.hash(&mut hasher);
    // A single string lies in the value itself. More are taken to lie in a list, each with an allocation of its own.
    let listed_strings = hasher.strings.saturating_sub(1);
    hasher.bytes + listed_strings * (size_of::<String>() + ALLOCATION_OVERHEAD)
}

struct Measuring {
    bytes: usize,
    strings: usize,
    /// False after a single byte or a length, which cannot be the text of a string.
    follows_slice: bool,
}

impl Hasher for Measuring {
    fn finish(&self) -> u64 {
        self.bytes as u64
    }

    fn write(&mut self, bytes: &[u8]) {
        // A list that has grown is not full, so a quarter is added.
        self.bytes += bytes.len() + bytes.len() / 4;
        self.follows_slice = true;
    }

    fn write_u8(&mut self, byte: u8) {
        self.bytes += 1;
        self.strings += usize::from(self.follows_slice && byte == END_OF_STRING);
        self.follows_slice = false;
    }

    /// A derived `Hash` writes an enum's variant like this, and a variant usually takes one byte.
    fn write_isize(&mut self, _: isize) {
        self.bytes += 1;
        self.follows_slice = false;
    }

    /// A list hashes its length first, so each `usize` counts as one allocation.
    fn write_usize(&mut self, _: usize) {
        self.bytes += ALLOCATION_OVERHEAD;
        self.follows_slice = false;
    }
}
