//! A bit set of indices into a list of winning lines. `pairing.rs` and `repair.rs` use it in their searches for a
//! *pairing*: disjoint pairs of empty cells with which the defender can block every line.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use bitboard::Bits;

/// The number of `u64` words in the largest [`LineSet`]. Only two sizes are used: `LineSet<1>` for up to 64 lines,
/// because it is faster, and `LineSet<MAX_WORDS>` for more.
pub const MAX_WORDS: usize = 4;
/// A search for a pairing accepts at most this many lines. The limit loses no pairings. A board has at most 128 cells,
/// and so at most 64 pairs, which are not enough to block more lines than this.
pub const MAX_LINES: usize = LineSet::<MAX_WORDS>::CAPACITY;

/// A set of indices into a list of lines, stored as 64 bits per word. `a - b` is the set difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> LineSet<WORDS> {
    pub const CAPACITY: usize = 64 * WORDS;
    pub const NONE: Self = Self([0; WORDS]);

    #[inline]
    pub fn insert(&mut self, line: usize) {
        self.insert_if(true, line);
    }

    /// Inserts `line` if `is_member` is true, without branching.
    #[inline]
    pub fn insert_if(&mut self, is_member: bool, line: usize) {
        self.0[line / 64] |= u64::from(is_member) << (line % 64);
    }

    /// Returns the set `0..count`.
    #[inline]
    pub fn below(count: usize) -> Self {
        Self(array::from_fn(|word| Bits::<u64>::below(count.saturating_sub(64 * word) as u32).0))
    }

    #[inline]
    pub fn any(self) -> bool {
        self.0.iter().any(|&word| word != 0)
    }

    /// Returns whether every member of `other` is in this set.
    #[inline]
    pub fn covers(self, other: Self) -> bool {
        !(other - self).any()
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Returns the lowest member, or [`Self::CAPACITY`] if the set is empty.
    #[inline]
    pub fn first(self) -> usize {
        let word = self.0[..WORDS - 1].iter().take_while(|&&word| word == 0).count();
        64 * word + self.0[word].trailing_zeros() as usize
    }

    /// Returns the lowest member that is at least `start`. If there is no such member, wraps around and returns the
    /// lowest member of the set. The set must not be empty.
    #[inline]
    pub fn first_from(self, start: usize) -> usize {
        // This method is in the solver's hottest loop, so it has a fast path for the usual case. If the set is a single
        // `u64`, a bit rotation handles the wrap-around.
        if let [word] = self.0[..] {
            return (word.rotate_right(start as u32).trailing_zeros() as usize + start) % 64;
        }
        let later = self - Self::below(start);
        let candidates = if later.any() { later } else { self };
        candidates.first()
    }

    /// Returns the set with one added to each member: `{2, 5}` becomes `{3, 6}`.
    #[inline]
    pub fn successors(self) -> Self {
        let carry = |word: usize| if word == 0 { 0 } else { self.0[word - 1] >> 63 };
        Self(array::from_fn(|word| self.0[word] << 1 | carry(word)))
    }

    /// Returns the sum of `weights[line]` over all members.
    #[inline]
    pub fn weight(self, weights: &[i32]) -> i32 {
        let mut sum = 0;
        for word in 0..WORDS {
            for bit in Bits(self.0[word]).iter() {
                sum += weights[64 * word + usize::from(bit)];
            }
        }
        sum
    }
}

macro_rules! set_operator {
    ($name:ident $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const WORDS: usize> $name for LineSet<WORDS> {
            type Output = Self;
            #[inline]
            fn $method(mut self, other: Self) -> Self {
                for word in 0..WORDS {
                    let $a = self.0[word];
                    let $b = other.0[word];
                    self.0[word] = $word;
                }
                self
            }
        }
    };
}

set_operator!(BitAnd bitand, |a, b| a & b);
set_operator!(BitOr bitor, |a, b| a | b);
set_operator!(BitXor bitxor, |a, b| a ^ b);
set_operator!(Sub sub, |a, b| a & !b);

#[cfg(test)]
mod tests {
    use super::*;

    fn set(lines: &[usize]) -> LineSet<4> {
        let mut set = LineSet::NONE;
        for &line in lines {
            set.insert(line);
        }
        set
    }

    #[test]
    fn members_are_found_across_words() {
        let lines = set(&[63, 127, 200, 255]);
        assert_eq!(
            [0, 63, 64, 128, 201].map(|start| lines.first_from(start)),
            [63, 63, 127, 200, 255]
        );
        assert_eq!([set(&[70]).first_from(71), set(&[]).first()], [70, 256]);
        assert_eq!(lines.successors(), set(&[64, 128, 201]));
        assert_eq!(lines.weight(&Vec::from_iter(0..256)), 63 + 127 + 200 + 255);
        for count in 0..=256 {
            assert_eq!(LineSet::below(count), set(&Vec::from_iter(0..count)));
        }
    }
}
