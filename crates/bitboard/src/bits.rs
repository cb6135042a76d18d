//! The bitboard.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Shl, Shr, Sub, SubAssign};

/// A set of up to 64 cells or lines, one bit each. `a - b` is the members of `a` not in `b`.
///
/// ```
/// use bitboard::Bits;
///
/// let free = Bits::below(4) - Bits::one(1);
/// assert_eq!(free.iter().collect::<Vec<_>>(), [0, 2, 3]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bits(pub u64);

impl Bits {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Only `index`.
    #[inline]
    pub const fn one(index: u8) -> Self {
        Self(1 << index)
    }

    /// 0 up to `count`, which is at most 64.
    #[inline]
    pub const fn below(count: u32) -> Self {
        Self(!u64::MAX.unbounded_shl(count))
    }

    /// Is `index` a member?
    #[inline]
    pub const fn has(self, index: u8) -> bool {
        self.0 >> index & 1 != 0
    }

    /// Is every member of `other` a member?
    #[inline]
    pub const fn covers(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    /// Is there a member?
    #[inline]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Are there two members or more?
    #[inline]
    pub const fn more_than_one(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The number of members.
    #[inline]
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The lowest member, or 64 if there is none.
    #[inline]
    pub const fn first(self) -> u8 {
        self.0.trailing_zeros() as u8
    }

    /// The set of just the lowest member.
    #[inline]
    pub const fn lowest(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// The members, lowest first.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = u8> + Clone {
        std::iter::from_fn(move || {
            let first = self.any().then(|| self.first())?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }
}

macro_rules! set_operator {
    ($name:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $name for Bits {
            type Output = Self;
            #[inline]
            fn $method(self, Self($b): Self) -> Self {
                let $a = self.0;
                Self($bits)
            }
        }
        impl $assign for Bits {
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

impl Shl<u32> for Bits {
    type Output = Self;
    #[inline]
    fn shl(self, by: u32) -> Self {
        Self(self.0 << by)
    }
}

impl Shr<u32> for Bits {
    type Output = Self;
    #[inline]
    fn shr(self, by: u32) -> Self {
        Self(self.0 >> by)
    }
}

impl FromIterator<u8> for Bits {
    #[inline]
    fn from_iter<I: IntoIterator<Item = u8>>(indices: I) -> Self {
        indices.into_iter().fold(Self::NONE, |bits, index| bits | Self::one(index))
    }
}

impl fmt::Debug for Bits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
