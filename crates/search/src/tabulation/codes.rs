//! The wins, losses and draws of a game in which endless play is a draw, each in as few bytes as the longest win allows.
//!
//! ```text
//! 0              no position has this number
//! 1 to 63        a draw. During retrograde analysis, these codes mean that the position is open (not decided yet):
//!                1 if its moves were not counted, and otherwise 1 + the number of its moves that are not known to lose
//! 64 + 2n        the player to move wins in n moves, both players' counted
//! 64 + 2n + 1    the player to move loses in n moves
//! ```
//!
//! So one byte is enough for games of up to 95 moves, and two for up to 32,735.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32};

use super::mate::{self, MATE, NOT_LISTED};
use super::memory::FreeBytes;
use crate::game::Score;
use crate::halt::Halt;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Code(pub u32);

impl Code {
    pub const NO_POSITION: Self = Self(0);
    pub const DRAW: Self = Self(1);
    /// An open position whose moves were not counted. Like every open position, it is a draw if it is never decided.
    pub const UNCOUNTED: Self = Self::DRAW;
    pub const FIRST_DECIDED: Self = Self(64);

    /// An open position with this number of `moves` that are not known to lose, or `UNCOUNTED` if there are over 62.
    #[inline]
    pub fn open_with(moves: usize) -> Self {
        let code = Self::UNCOUNTED.0 as usize + moves;
        if code < Self::FIRST_DECIDED.0 as usize { Self(code as u32) } else { Self::UNCOUNTED }
    }

    /// The number of moves that are not known to lose, if the position is open and its moves were counted.
    #[inline]
    pub fn open_moves(self) -> Option<usize> {
        let is_counted = Self::UNCOUNTED < self && self < Self::FIRST_DECIDED;
        is_counted.then(|| (self.0 - Self::UNCOUNTED.0) as usize)
    }

    #[inline]
    pub fn win_in(moves: u32) -> Self {
        Self(Self::FIRST_DECIDED.0 + 2 * moves)
    }

    #[inline]
    pub fn loss_in(moves: u32) -> Self {
        Self(Self::win_in(moves).0 + 1)
    }

    #[inline]
    pub fn of_mate(score: Score) -> Self {
        match (score, mate::length(score.max(-MATE))) {
            (NOT_LISTED, _) => Self::NO_POSITION,
            (1.., Some(moves)) => Self::win_in(moves),
            (_, Some(moves)) => Self::loss_in(moves),
            (_, None) => Self::DRAW,
        }
    }

    /// Is it a position that is neither won nor lost?
    #[inline]
    pub fn is_undecided(self) -> bool {
        (Self::DRAW..Self::FIRST_DECIDED).contains(&self)
    }

    /// Is it a position in which the game is not over?
    #[inline]
    pub fn is_unfinished(self) -> bool {
        (self != Self::NO_POSITION) & (self.0 / 2 != Self::win_in(0).0 / 2)
    }

    /// Is a decided position won?
    #[inline]
    pub fn is_win(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// The [mate score](super::mate), or `NOT_LISTED` for no position.
    #[inline]
    pub fn mate(self) -> Score {
        // Wins and losses are about equally common, so a branch on which it is would often be mispredicted.
        let moves = self.0.wrapping_sub(Self::FIRST_DECIDED.0) / 2;
        let sign = Score::from(self >= Self::FIRST_DECIDED) * (1 - 2 * (self.0 % 2) as Score);
        if self == Self::NO_POSITION { NOT_LISTED } else { sign * (MATE - moves as Score) }
    }
}

/// A code for each number. They are atomic so that several threads can fill them in; reading one costs no more for that.
pub(super) enum Codes {
    OneByte(Vec<AtomicU8>),
    TwoBytes(Vec<AtomicU16>),
    FourBytes(Vec<AtomicU32>),
}

/// Evaluates `$body` with `$list` as the list in `$codes`, whatever its width.
macro_rules! with_list {
    ($codes:expr, $list:ident => $body:expr) => {
        match $codes {
            Codes::OneByte($list) => $body,
            Codes::TwoBytes($list) => $body,
            Codes::FourBytes($list) => $body,
        }
    };
}

#[allow(clippy::useless_conversion, reason = "the same code serves every width")]
impl Codes {
    pub const EMPTY: Self = Self::OneByte(Vec::new());

    /// The codes of these mate scores.
    pub fn of_mates(mates: &[Score], free: &mut FreeBytes) -> Result<Self, Halt> {
        let mut codes = Self::EMPTY;
        let largest = mates.iter().map(|&mate| Code::of_mate(mate)).max();
        codes.widen_for(largest.unwrap_or(Code::DRAW), free)?;
        codes.lengthen(mates.len(), free)?;
        for (number, &mate) in mates.iter().enumerate() {
            codes.set(number, Code::of_mate(mate));
        }
        Ok(codes)
    }

    pub fn len(&self) -> usize {
        with_list!(self, list => list.len())
    }

    pub fn bytes(&self) -> usize {
        with_list!(self, list => size_of_val(&list[..]))
    }

    /// A number beyond the end has no position.
    #[inline(always)]
    pub fn get(&self, number: usize) -> Code {
        with_list!(self, list => Code(list.get(number).map_or(0, |code| code.load(Relaxed).into())))
    }

    /// The codes have to be [wide enough](Self::widen_for).
    #[inline(always)]
    pub fn set(&self, number: usize, code: Code) {
        with_list!(self, list => list[number].store(code.0 as _, Relaxed));
    }

    /// Changes a code from `old` to `new`, unless another thread has changed it. Returns whether it did.
    #[inline(always)]
    pub fn replace(&self, number: usize, old: Code, new: Code) -> bool {
        with_list!(self, list => list[number].compare_exchange(old.0 as _, new.0 as _, Relaxed, Relaxed).is_ok())
    }

    /// Adds numbers that have no position, until there are at least `len`.
    pub fn lengthen(&mut self, len: usize, free: &mut FreeBytes) -> Result<(), Halt> {
        with_list!(self, list => free.lengthen_with(list, len, Default::default))
    }

    /// Makes every code wide enough to hold `code`.
    #[inline]
    pub fn widen_for(&mut self, code: Code, free: &mut FreeBytes) -> Result<(), Halt> {
        match self {
            Self::OneByte(_) | Self::TwoBytes(_) if code.0 > u16::MAX.into() => {
                self.copy_to(Self::FourBytes(Vec::new()), free)
            }
            Self::OneByte(_) if code.0 > u8::MAX.into() => {
                self.copy_to(Self::TwoBytes(Vec::new()), free)
            }
            _ => Ok(()),
        }
    }

    #[cold]
    fn copy_to(&mut self, mut wider: Self, free: &mut FreeBytes) -> Result<(), Halt> {
        wider.lengthen(self.len(), free)?;
        for number in 0..self.len() {
            wider.set(number, self.get(number));
        }
        free.exchange(self.bytes(), 0)?;
        *self = wider;
        Ok(())
    }
}
