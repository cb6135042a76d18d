//! Sets of lines, for the searches for pairings.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use bitboard::Bits;

/// The number of words in the larger kind of set. One word is quicker, so it is used whenever it is enough.
pub const MAX_WORDS: usize = 4;
/// The most lines that a search for a pairing takes. A board of 128 cells has no room to pair more than this.
pub const MAX_LINES: usize = LineSet::<MAX_WORDS>::CAPACITY;

/// A set of indices into a list of lines, with 64 in each word. `a - b` is the members of `a` not in `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> LineSet<WORDS> {
    pub const CAPACITY: usize = 64 * WORDS;
    pub const NONE: Self = Self([0; WORDS]);

    #[inline]
    pub fn insert(&mut self, line: usize) {
        self.insert_if(true, line);
    }

    /// Adds `line` if `is_member`, with no branch.
    #[inline]
    pub fn insert_if(&mut self, is_member: bool, line: usize) {
        self.0[line / 64] |= u64::from(is_member) << (line % 64);
    }

    /// The first `count` lines.
    #[inline]
    pub fn below(count: usize) -> Self {
        Self(array::from_fn(|word| Bits::<u64>::below(count.saturating_sub(64 * word) as u32).0))
    }

    #[inline]
    pub fn any(self) -> bool {
        self.0.iter().any(|&word| word != 0)
    }

    /// Is every member of `other` a member?
    #[inline]
    pub fn covers(self, other: Self) -> bool {
        !(other - self).any()
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The lowest member, or [`Self::CAPACITY`] if there is none.
    #[inline]
    pub fn first(self) -> usize {
        let word = self.0[..WORDS - 1].iter().take_while(|&&word| word == 0).count();
        64 * word + self.0[word].trailing_zeros() as usize
    }

    /// The lowest member from `start` on, or else the lowest of all. There has to be a member.
    #[inline]
    pub fn first_from(self, start: usize) -> usize {
        // The usual case takes fewer instructions by itself, and is in the solver's hottest loop.
        if let [word] = self.0[..] {
            return (word.rotate_right(start as u32).trailing_zeros() as usize + start) % 64;
        }
        let later = self - Self::below(start);
        let candidates = if later.any() { later } else { self };
        candidates.first()
    }

    /// The line after each member.
    #[inline]
    pub fn successors(self) -> Self {
        let carry = |word: usize| if word == 0 { 0 } else { self.0[word - 1] >> 63 };
        Self(array::from_fn(|word| self.0[word] << 1 | carry(word)))
    }

    /// The sum of the members' `weights`.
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
