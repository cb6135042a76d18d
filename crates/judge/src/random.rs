//! Seeded random choices.

use bitboard::{Bits, Word};
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// A random number generator that gives the same sequence for a seed on every platform.
pub struct Random(ChaCha8Rng);

impl Random {
    /// Creates a generator whose whole sequence is determined by `seed`.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// Returns a random number in `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        // Scale the random number to the range here, instead of calling `rand`'s range functions. Those may change
        // between versions of `rand`, and a seed must give the same test cases in every release of this program.
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    /// Returns a random element of `items`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Returns a random member of the set `bits`, or `None` if the set is empty.
    pub fn member<W: Word>(&mut self, bits: Bits<W>) -> Option<u8> {
        bits.iter().nth(self.below(bits.count() as usize))
    }
}
