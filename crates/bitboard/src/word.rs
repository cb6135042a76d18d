//! The integers that a set can be kept in.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, IndexMut, Not, Shl, Shr};

/// `u64`, or for a larger board `u128`, which is slower.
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
    /// The width of the word.
    const BITS: u32;
    /// No bit set.
    const ZERO: Self;
    /// An array with an item for each bit.
    type ForEachBit<T: Copy>: IndexMut<usize, Output = T>;

    /// An array with a copy of `item` for each bit.
    fn for_each_bit<T: Copy>(item: T) -> Self::ForEachBit<T>;
    /// The low bits of `wide`.
    fn truncated(wide: u128) -> Self;
    /// The number minus one. Zero wraps round to all ones.
    fn wrapping_decrement(self) -> Self;
    /// How many bits are set.
    fn count(self) -> u32;
    /// The index of the lowest bit that is set, or `BITS` if none is.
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
