//! Seeded random choices.

use bitboard::{Bits, Word};
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// Random choices that depend on the seed alone, and not on the platform.
pub struct Random(ChaCha8Rng);

impl Random {
    /// The sequence for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// A number from 0 up to `count`, which is not included.
    pub fn below(&mut self, count: usize) -> usize {
        // Scaled here because `rand` may change how it does so, and a seed must keep its meaning.
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    /// One of `items`, which is not empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// One member of `bits`, if it has any.
    pub fn member<W: Word>(&mut self, bits: Bits<W>) -> Option<u8> {
        bits.iter().nth(self.below(bits.count() as usize))
    }
}
