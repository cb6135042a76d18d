//! Spreads keys over the table.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

#[inline]
pub(crate) fn hash_of<K: Hash>(key: &K) -> u64 {
    let mut hasher = Folding(FxHasher::default());
    key.hash(&mut hasher);
    hasher.finish()
}

/// A place below `count`, from the high bits of the hash.
#[inline]
pub(crate) fn scaled(hash: u64, count: usize) -> usize {
    ((u128::from(hash) * count as u128) >> 64) as usize
}

/// `FxHasher` multiplies, which carries bits only upward, so two-word boards that differ only in
/// their top bits collide by the thousand. This folds each word's top half down first.
struct Folding(FxHasher);

impl Hasher for Folding {
    /// Tables take bits from both ends, and a product has its best at the top.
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
