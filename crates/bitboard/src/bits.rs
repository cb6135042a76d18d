//! The bitboard type: a set of small integers, stored as the bits of one integer.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Shl, Shr, Sub, SubAssign};

use crate::word::Word;

/// A set of indices, such as the cells of a board. Index `i` is a member if bit `i` of the integer `W` (a [`Word`]) is
/// set. `a - b` is the set difference.
///
/// ```
/// use bitboard::Bits;
///
/// let free: Bits = Bits::below(4) - Bits::one(1);
/// assert_eq!(free.iter().collect::<Vec<_>>(), [0, 2, 3]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bits<W = u64>(pub W);

impl<W: Word> Bits<W> {
    /// The empty set.
    pub const NONE: Self = Self(W::ZERO);

    /// Returns the set whose only member is `index`.
    #[inline]
    pub fn one(index: u8) -> Self {
        Self(W::from(true) << index.into())
    }

    /// Returns the set `0..count`. `count` must be at most `W::BITS`.
    #[inline]
    pub fn below(count: u32) -> Self {
        Self(if count < W::BITS { !(!W::ZERO << count) } else { !W::ZERO })
    }

    /// Returns whether `index` is in the set.
    #[inline]
    pub fn has(self, index: u8) -> bool {
        self.0 >> index.into() & W::from(true) != W::ZERO
    }

    /// Returns whether every member of `other` is in this set.
    #[inline]
    pub fn covers(self, other: Self) -> bool {
        other.0 & !self.0 == W::ZERO
    }

    /// Returns whether the set has at least one member.
    #[inline]
    pub fn any(self) -> bool {
        self.0 != W::ZERO
    }

    /// Returns whether the set has at least two members.
    #[inline]
    pub fn more_than_one(self) -> bool {
        self.0 & self.0.wrapping_decrement() != W::ZERO
    }

    /// Returns the number of members.
    #[inline]
    pub fn count(self) -> u32 {
        self.0.count()
    }

    /// Returns the lowest member, or `W::BITS` if the set is empty.
    #[inline]
    pub fn first(self) -> u8 {
        self.0.first() as u8
    }

    /// Returns a set that contains only the lowest member. An empty set stays empty.
    #[inline]
    pub fn lowest(self) -> Self {
        Self(self.0 & !self.0.wrapping_decrement())
    }

    /// Returns the same set, stored in the integer type `V`. Every member must be below `V::BITS`.
    #[inline]
    pub fn resized<V: Word>(self) -> Bits<V> {
        Bits(V::truncated(self.0.into()))
    }

    /// Iterates over the members in increasing order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = u8> + Clone {
        std::iter::from_fn(move || {
            let first = self.any().then(|| self.first())?;
            self.0 = self.0 & self.0.wrapping_decrement();
            Some(first)
        })
    }
}

macro_rules! set_operator {
    ($name:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<W: Word> $name for Bits<W> {
            type Output = Self;
            #[inline]
            fn $method(self, Self($b): Self) -> Self {
                let $a = self.0;
                Self($bits)
            }
        }
        impl<W: Word> $assign for Bits<W> {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl<W: Word> Shl<u32> for Bits<W> {
    type Output = Self;
    #[inline]
    fn shl(self, by: u32) -> Self {
        Self(self.0 << by)
    }
}

impl<W: Word> Shr<u32> for Bits<W> {
    type Output = Self;
    #[inline]
    fn shr(self, by: u32) -> Self {
        Self(self.0 >> by)
    }
}

impl<W: Word> FromIterator<u8> for Bits<W> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = u8>>(indices: I) -> Self {
        indices.into_iter().fold(Self::NONE, |bits, index| bits | Self::one(index))
    }
}

impl<W: Word> fmt::Debug for Bits<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Picks five bit indices, from both ends and the middle of a `W`. Returns all 32 subsets of those indices.
    fn samples<W: Word>() -> Vec<BTreeSet<u8>> {
        let width = W::BITS as u8;
        let bits = [0, 1, width / 2 - 1, width / 2, width - 1];
        let subset = |mask: u32| (0..5).filter(|i| mask >> i & 1 == 1).map(|i| bits[i]).collect();
        (0..32).map(subset).collect()
    }

    fn bits<W: Word>(set: &BTreeSet<u8>) -> Bits<W> {
        Bits(W::truncated(set.iter().map(|&member| 1 << member).sum()))
    }

    fn check_queries<W: Word>() {
        for set in samples::<W>() {
            let bits = bits::<W>(&set);
            assert_eq!(Bits::from_iter(set.clone()), bits);
            assert!(bits.iter().eq(set.clone()), "{set:?}");
            assert_eq!(bits.count() as usize, set.len());
            assert_eq!(bits.any(), !set.is_empty());
            assert_eq!(bits.more_than_one(), set.len() > 1);
            assert_eq!(bits.first(), set.first().copied().unwrap_or(W::BITS as u8));
            assert!(bits.lowest().iter().eq(set.first().copied()), "{set:?}");
            assert_eq!(format!("{bits:?}"), format!("{set:?}"));
            for index in 0..W::BITS as u8 {
                assert_eq!(bits.has(index), set.contains(&index));
            }
        }
    }

    fn check_operators<W: Word>() {
        for a in &samples::<W>() {
            for b in &samples::<W>() {
                assert_eq!(bits::<W>(a) & bits(b), bits(&(a & b)));
                assert_eq!(bits::<W>(a) | bits(b), bits(&(a | b)));
                assert_eq!(bits::<W>(a) - bits(b), bits(&(a - b)));
                assert_eq!(bits::<W>(a).covers(bits(b)), a.is_superset(b));
            }
        }
    }

    #[test]
    fn queries_agree_with_a_standard_set() {
        check_queries::<u64>();
        check_queries::<u128>();
    }

    #[test]
    fn operators_agree_with_a_standard_set() {
        check_operators::<u64>();
        check_operators::<u128>();
    }

    #[test]
    fn assignments_change_the_set_in_place() {
        let mut set: Bits = Bits(0b0011);
        set |= Bits(0b0110);
        assert_eq!(set, Bits(0b0111));
        set &= Bits(0b1110);
        assert_eq!(set, Bits(0b0110));
        set -= Bits(0b1010);
        assert_eq!(set, Bits(0b0100));
    }

    #[test]
    fn below_goes_from_the_empty_set_to_the_whole_word() {
        for count in 0..=64 {
            assert!(Bits::<u64>::below(count).iter().eq(0..count as u8), "{count}");
        }
        for count in 0..=128 {
            assert!(Bits::<u128>::below(count).iter().eq(0..count as u8), "{count}");
        }
    }

    #[test]
    fn shifts_drop_the_members_that_leave_the_word() {
        let ends: Bits = Bits::from_iter([0, 63]);
        assert_eq!(ends << 1, Bits::one(1));
        assert_eq!(ends >> 1, Bits::one(62));
        assert_eq!(ends.resized::<u128>() << 1, Bits::from_iter([1, 64]));
    }

    #[test]
    fn resizing_keeps_the_members() {
        for set in samples::<u64>() {
            assert_eq!(bits::<u64>(&set).resized(), bits::<u128>(&set));
            assert_eq!(bits::<u128>(&set).resized(), bits::<u64>(&set));
        }
    }
}
