//! The bitboard.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Shl, Shr, Sub, SubAssign};

use crate::word::Word;

/// A set of cells or lines, one bit of a [`Word`] each. `a - b` is the members of `a` not in `b`.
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

    /// Only `index`.
    #[inline]
    pub fn one(index: u8) -> Self {
        Self(W::from(true) << index.into())
    }

    /// 0 up to `count`, which is at most the bits of the word.
    #[inline]
    pub fn below(count: u32) -> Self {
        Self(if count < W::BITS { !(!W::ZERO << count) } else { !W::ZERO })
    }

    /// Is `index` a member?
    #[inline]
    pub fn has(self, index: u8) -> bool {
        self.0 >> index.into() & W::from(true) != W::ZERO
    }

    /// Is every member of `other` a member?
    #[inline]
    pub fn covers(self, other: Self) -> bool {
        other.0 & !self.0 == W::ZERO
    }

    /// Is there a member?
    #[inline]
    pub fn any(self) -> bool {
        self.0 != W::ZERO
    }

    /// Are there two members or more?
    #[inline]
    pub fn more_than_one(self) -> bool {
        self.0 & self.0.less_one() != W::ZERO
    }

    /// The number of members.
    #[inline]
    pub fn count(self) -> u32 {
        self.0.count()
    }

    /// The lowest member, or the bits of the word if there is none.
    #[inline]
    pub fn first(self) -> u8 {
        self.0.first() as u8
    }

    /// The set of just the lowest member.
    #[inline]
    pub fn lowest(self) -> Self {
        Self(self.0 & !self.0.less_one())
    }

    /// The same set in another word, which has to have room for it.
    #[inline]
    pub fn resized<V: Word>(self) -> Bits<V> {
        Bits(V::truncated(self.0.into()))
    }

    /// The members, lowest first.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = u8> + Clone {
        std::iter::from_fn(move || {
            let first = self.any().then(|| self.first())?;
            self.0 = self.0 & self.0.less_one();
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
