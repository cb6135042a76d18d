//! The integer types that can store a bitboard.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, IndexMut, Not, Shl, Shr};

/// An unsigned integer that stores a bitboard: `u64`, or the slower `u128` for boards of more than 64 cells.
pub trait Word:
    Copy
    + Default
    + Ord
    + Hash
    + Debug
    + Send
    + Sync
    + 'static
    + From<bool>
    + Into<u128>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The number of bits in the integer.
    const BITS: u32;
    /// The value with no bit set.
    const ZERO: Self;
    /// The array type `[T; BITS]`, which has one item for each bit.
    type ForEachBit<T: Copy>: IndexMut<usize, Output = T>;

    /// Returns an array of `BITS` copies of `item`.
    fn for_each_bit<T: Copy>(item: T) -> Self::ForEachBit<T>;
    /// Returns the low `BITS` bits of `wide`.
    fn truncated(wide: u128) -> Self;
    /// Subtracts one. Zero wraps around to all ones.
    fn wrapping_decrement(self) -> Self;
    /// Returns the number of bits that are set.
    fn count(self) -> u32;
    /// Returns the index of the lowest set bit, or `BITS` if no bit is set.
    fn first(self) -> u32;
}

macro_rules! word {
    ($word:ty) => {
        impl Word for $word {
            const BITS: u32 = Self::BITS;
            const ZERO: Self = 0;
            type ForEachBit<T: Copy> = [T; Self::BITS as usize];

            #[inline]
            fn for_each_bit<T: Copy>(item: T) -> Self::ForEachBit<T> {
                [item; Self::BITS as usize]
            }
            #[inline]
            fn truncated(wide: u128) -> Self {
                wide as Self
            }
            #[inline]
            fn wrapping_decrement(self) -> Self {
                self.wrapping_sub(1)
            }
            #[inline]
            fn count(self) -> u32 {
                self.count_ones()
            }
            #[inline]
            fn first(self) -> u32 {
                self.trailing_zeros()
            }
        }
    };
}

word!(u64);
word!(u128);
