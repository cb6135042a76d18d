//! The hash function for keys.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

#[inline]
pub(crate) fn hash_of<K: Hash>(key: &K) -> u64 {
    let mut hasher = Folding(FxHasher::default());
    key.hash(&mut hasher);
    hasher.finish()
}

/// Maps `hash` to an index below `count`, using the high bits of the hash.
#[inline]
pub(crate) fn scaled(hash: u64, count: usize) -> usize {
    ((u128::from(hash) * count as u128) >> 64) as usize
}

/// A wrapper around `FxHasher` that XORs the top half of each 64-bit word into its bottom half before hashing it.
///
/// `FxHasher` mixes by multiplying, so an input bit affects only the bits above it. Without this wrapper, keys that
/// consist of two bitboards and differ only in their top bits would have thousands of collisions.
struct Folding(FxHasher);

impl Hasher for Folding {
    /// Returns the hash after a final mixing step. A multiplication mixes the high bits of its result well, but not the
    /// low bits. The tables use both high and low bits, so the high half is then XORed into the low half.
    #[inline]
    fn finish(&self) -> u64 {
        let product = self.0.finish().wrapping_mul(0x9E37_79B9_7F4A_7C15);
        product ^ product >> 32
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    #[inline]
    fn write_u8(&mut self, word: u8) {
        self.0.write_u8(word);
    }

    #[inline]
    fn write_u16(&mut self, word: u16) {
        self.0.write_u16(word);
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.0.write_u32(word);
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0.write_u64(word ^ (word >> 32));
    }

    #[inline]
    fn write_u128(&mut self, word: u128) {
        self.write_u64(word as u64);
        self.write_u64((word >> 64) as u64);
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }
}
